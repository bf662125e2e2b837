// The story: the records that are told, one to a row, and a window on those round the current one.
"use strict";

class Story {
  /**
   * Unless it is verbose, it leaves out what is not notable, and ticks with nothing else in them.
   * @param {Recording} recording
   * @param {boolean} isVerbose
   */
  constructor(recording, isVerbose) {
    this.recording = recording;
    /** @type {number[]} */
    this.records = [];
    let quietTick = -1;
    for (let record = 0; record < recording.length; record++) {
      const { kind, isNotable } = recording.topic(record);
      if (kind === "tick" && !isVerbose) {
        quietTick = record;
      } else if (isNotable || isVerbose) {
        // The last tick of a chapter, or before a gap, is told all the same.
        if (quietTick >= 0 && !this.hasCallBetween(quietTick, record)) this.records.push(quietTick);
        quietTick = -1;
        this.records.push(record);
      }
    }
    if (quietTick >= 0) this.records.push(quietTick);
    if (!this.records.length && recording.length) this.records.push(0);
    this.length = this.records.length;
    this.chapters = this.rowsOf(new Set(["chapter"]));
    this.failures = this.rowsOf(new Set(["failure"]));
    this.troubles = this.rowsOf(TROUBLES);
    this.callEnds = this.rowsWhere((row) => this.endsCall(row));
  }

  /**
   * @param {number} earlier
   * @param {number} record
   */
  hasCallBetween(earlier, record) {
    const { calls } = this.recording;
    const call = latest(calls, record);
    return call > earlier && CALLS.has(this.recording.topic(call).kind);
  }

  /** @param {(row: number) => boolean} test */
  rowsWhere(test) {
    const rows = [];
    for (let row = 0; row < this.length; row++) {
      if (test(row)) rows.push(row);
    }
    return rows;
  }

  /** @param {Set<string>} kinds */
  rowsOf(kinds) {
    return this.rowsWhere((row) => kinds.has(this.topic(row).kind));
  }

  /** @param {number} row */
  topic(row) {
    return this.recording.topic(this.records[row]);
  }

  /** @param {number} row */
  endsCall(row) {
    if (row + 1 === this.length) return true;
    const isEmpty = this.topic(row).kind === "chapter";
    return !isEmpty && latest(this.recording.calls, this.records[row + 1]) > this.records[row];
  }

  /**
   * The last record that a row stands for: it takes in the untold ones that follow in its call.
   * @param {number} row
   */
  moment(row) {
    const { calls, length } = this.recording;
    const nextCall = calls[placeOf(calls, this.records[row]) + 1] || length;
    return Math.min(this.records[row + 1] || length, nextCall) - 1;
  }
}

/** Has elements only for the rows that are in sight. */
class StoryView {
  /** @param {(row: number) => void} go */
  constructor(go) {
    this.list = pane("story");
    this.rowHeight = parseFloat(getComputedStyle(this.list).getPropertyValue("--row"));
    this.top = 0; // the first row in sight; the wheel leaves fractions
    this.current = 0;
    /** @type {Story | undefined} */
    this.story = undefined;
    this.room = this.measure();
    this.list.addEventListener("click", ({ target }) => {
      const item = target instanceof Element && target.closest("li");
      if (item) go(Number(item.dataset.row));
    });
    this.list.addEventListener("wheel", (event) => this.turnWheel(event), { passive: false });
    new ResizeObserver(() => {
      this.room = this.measure();
      if (this.story) this.show(this.story, this.current);
    }).observe(this.list);
  }

  measure() {
    return Math.max(1, Math.floor(this.list.clientHeight / this.rowHeight));
  }

  /** @param {WheelEvent} event */
  turnWheel(event) {
    if (event.ctrlKey || !this.story) return;
    event.preventDefault();
    const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    this.top += isInPixels ? event.deltaY / this.rowHeight : event.deltaY;
    this.draw(this.story);
  }

  /**
   * The window moves only when the row comes near its edge.
   * @param {Story} story
   * @param {number} row
   */
  show(story, row) {
    const margin = Math.floor(this.room / 4);
    this.story = story;
    this.current = row;
    this.top = Math.min(Math.max(this.top, row + margin + 1 - this.room), row - margin);
    this.draw(story);
  }

  /** @param {Story} story */
  draw(story) {
    this.top = Math.max(0, Math.min(this.top, story.length - this.room));
    const first = Math.floor(this.top);
    const count = Math.min(this.room + 1, story.length - first);
    const items = Array.from({ length: count }, (_, place) => this.item(story, first + place));
    fill(this.list, items);
    this.list.setAttribute("aria-activedescendant", `row${this.current}`);
  }

  /**
   * @param {Story} story
   * @param {number} row
   */
  item(story, row) {
    const { recording } = story;
    const record = story.records[row];
    const { kind, position = "" } = recording.topic(record);
    const isHeading = CALLS.has(kind) || kind === "event";
    const item = element("li", `${kind}${isHeading ? " heading" : ""}`,
      element("span", "time", isHeading ? formatTime(recording.time(record)) : ""),
      element("span", "text", recording.text(record)),
      element("span", "position", position));
    item.id = `row${row}`;
    item.title = `${recording.text(record)}\n${position}`.trim();
    item.dataset.row = String(row);
    item.classList.toggle("ahead", row > this.current);
    item.setAttribute("role", "option");
    item.setAttribute("aria-selected", String(row === this.current));
    item.setAttribute("aria-posinset", String(row + 1));
    item.setAttribute("aria-setsize", String(story.length));
    return item;
  }
}
