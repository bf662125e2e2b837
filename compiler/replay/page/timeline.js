// The timeline: a slider over the story's rows, on a strip that marks the ones worth finding.
"use strict";

// Rows of one kind that would lie closer together than this part of the strip share a tick.
const TICK_SPACING = 1 / 400;

const TICKED = new Set(["chapter", "event", "transition", "plan", "started", ...TROUBLES]);

class TimelineView {
  /** @param {(row: number) => void} go */
  constructor(go) {
    this.scrubber = byId("scrubber", HTMLInputElement);
    this.chapters = byId("chapters", HTMLSelectElement);
    this.scrubber.addEventListener("input", () => go(this.scrubber.valueAsNumber));
    this.chapters.addEventListener("change", () => go(Number(this.chapters.value)));
  }

  /** @param {Story} story */
  lay(story) {
    this.scrubber.max = String(story.length - 1);
    this.layTicks(story);
    const failed = new Set(story.failures.map((row) => latest(story.chapters, row)));
    this.chapters.hidden = !story.chapters.length;
    this.chapters.replaceChildren(...story.chapters.map((row) => {
      const title = story.recording.text(story.records[row]);
      return new Option(failed.has(row) ? `Failed: ${title}` : title, String(row));
    }));
  }

  /** @param {Story} story */
  layTicks(story) {
    /** @type {Map<string, number>} */
    const lastShares = new Map();
    const ticks = [];
    for (let row = 0; row < story.length; row++) {
      const { kind } = story.topic(row);
      const share = row / Math.max(1, story.length - 1);
      const last = lastShares.get(kind);
      if (!TICKED.has(kind) || (last !== undefined && share - last < TICK_SPACING)) continue;
      lastShares.set(kind, share);
      const tick = element("i", kind);
      tick.style.left = `${100 * share}%`;
      ticks.push(tick);
    }
    pane("ticks").replaceChildren(...ticks);
  }

  /**
   * @param {Story} story
   * @param {number} row
   */
  show(story, row) {
    const record = story.records[row];
    const time = formatTime(story.recording.time(record));
    this.scrubber.value = String(row);
    this.scrubber.setAttribute("aria-valuetext", `${time}, ${story.recording.text(record)}`);
    this.chapters.selectedIndex = placeOf(story.chapters, row);
    pane("time").textContent = time;
    pane("count").textContent = `${row + 1} of ${story.length}`;
  }
}
