// Keeps the current row, and moves it by the keys, the buttons and the clock.
"use strict";

const ZOOM_STEP = 1.2;

class Player {
  /** @param {Recording} recording */
  constructor(recording) {
    /** @param {number} row */
    const go = (row) => this.go(row);
    this.recording = recording;
    this.verbose = byId("verbose", HTMLInputElement);
    this.story = new Story(recording, this.verbose.checked);
    this.row = 0;
    this.timer = 0;
    this.diagrams = new DiagramsView(recording);
    this.storyView = new StoryView(go);
    this.timeline = new TimelineView(go);
    this.timeline.lay(this.story);
  }

  /** @param {number} row */
  go(row) {
    const { recording, story } = this;
    this.row = Math.max(0, Math.min(row, story.length - 1));
    const scene = sceneAt(recording, story.records[this.row], story.moment(this.row));
    this.timeline.show(story, this.row);
    this.storyView.show(story, this.row);
    for (const show of [showHeadline, showActive, showVars, showReasons]) show(recording, scene);
    this.diagrams.show(scene);
  }

  /** @param {number[]} rows */
  forwardTo(rows) {
    const place = placeOf(rows, this.row) + 1;
    if (place < rows.length) this.go(rows[place]);
  }

  /** @param {number[]} rows */
  backTo(rows) {
    const row = latest(rows, this.row - 1);
    if (row >= 0) this.go(row);
  }

  /** @param {boolean} isVerbose */
  retell(isVerbose) {
    const moment = this.story.moment(this.row);
    this.verbose.checked = isVerbose;
    this.story = new Story(this.recording, isVerbose);
    this.timeline.lay(this.story);
    this.go(placeOf(this.story.records, moment));
  }

  /** @param {boolean} isPlaying */
  play(isPlaying) {
    clearInterval(this.timer);
    this.timer = 0;
    pane("play").setAttribute("aria-pressed", String(isPlaying));
    pane("headline").setAttribute("aria-live", isPlaying ? "off" : "polite");
    if (!isPlaying) return;
    if (this.row === this.story.length - 1) this.go(0);
    const rate = Number(byId("speed", HTMLSelectElement).value);
    const stride = Math.ceil(rate / 40);
    this.timer = window.setInterval(() => {
      this.go(this.row + stride);
      if (this.row === this.story.length - 1) this.play(false);
    }, (1000 * stride) / rate);
  }

  /**
   * Each has the id of its button, if any, and its keys.
   * @returns {[button: string, keys: string[], run: () => void][]}
   */
  commands() {
    return [
      ["first", ["Home"], () => this.go(0)],
      ["last", ["End"], () => this.go(Infinity)],
      ["previous", ["ArrowLeft", "ArrowUp"], () => this.go(this.row - 1)],
      ["next", ["ArrowRight", "ArrowDown"], () => this.go(this.row + 1)],
      ["previous-call", ["Shift+ArrowLeft", "PageUp"], () => this.backTo(this.story.callEnds)],
      ["next-call", ["Shift+ArrowRight", "PageDown"], () => this.forwardTo(this.story.callEnds)],
      ["play", [" "], () => this.play(!this.timer)],
      ["smaller", ["-"], () => this.diagrams.zoom(1 / ZOOM_STEP)],
      ["larger", ["+", "="], () => this.diagrams.zoom(ZOOM_STEP)],
      ["", ["["], () => this.backTo(this.story.chapters)],
      ["", ["]"], () => this.forwardTo(this.story.chapters)],
      ["", ["p"], () => this.backTo(this.story.troubles)],
      ["", ["n"], () => this.forwardTo(this.story.troubles)],
      ["", ["v"], () => this.retell(!this.verbose.checked)],
      ["", ["?"], () => pane("help").toggleAttribute("open")],
      ["", ["Escape"], () => pane("help").removeAttribute("open")],
    ];
  }

  listen() {
    const commands = this.commands();
    for (const [button, , run] of commands) {
      if (button) pane(button).addEventListener("click", run);
    }
    this.verbose.addEventListener("change", () => this.retell(this.verbose.checked));
    pane("speed").addEventListener("change", () => this.play(this.timer !== 0));
    document.addEventListener("keydown", (event) => {
      const key = event.shiftKey && event.key.length > 1 ? `Shift+${event.key}` : event.key;
      const command = commands.find(([, keys]) => keys.includes(key));
      if (!command || belongsToBrowser(event)) return;
      event.preventDefault();
      command[2]();
    });
  }
}

/**
 * Whether a key is a shortcut of the browser's, or means something to what has the focus.
 * @param {KeyboardEvent} event
 */
function belongsToBrowser(event) {
  const { key, target } = event;
  // Many keyboards need AltGr or Option for the brackets.
  const isBracket = (key === "[" || key === "]") && event.altKey;
  if ((event.ctrlKey || event.metaKey || event.altKey) && !isBracket) return true;
  if (!(target instanceof Element)) return false;
  if (key === " ") return target.matches("button, summary, select, [type=checkbox]");
  return /^(Arrow|Page)(Up|Down)$/.test(key) && target.matches("select, #diagrams, aside, summary");
}

/** It opens at the first failure of a test, or else at the end of the first call. */
function openReplay() {
  const recording = new Recording(JSON.parse(pane("data").textContent || ""));
  document.title = `${recording.data.agent}: aic replay`;
  pane("agent").textContent = recording.data.agent;
  const player = new Player(recording);
  if (!recording.length) {
    pane("headline").textContent = "Nothing was recorded.";
    return;
  }
  player.listen();
  player.go([...player.story.failures, ...player.story.callEnds][0]);
}

openReplay();
