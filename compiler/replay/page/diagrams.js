// The diagrams, and what is lit in them.
"use strict";

/**
 * How things stand at a moment.
 * @typedef {object} Scene
 * @property {number} record that the current row tells of
 * @property {number} moment
 * @property {number} call the record with which the current call began
 * @property {Standing[]} standings
 * @property {number[][]} reasons by behavior
 * @property {Set<string>} activeMarks
 */

/**
 * @param {Recording} recording
 * @param {number} record
 * @param {number} moment
 * @returns {Scene}
 */
function sceneAt(recording, record, moment) {
  const { diagrams, root } = recording.data;
  const standings = recording.standings(moment);
  const active = standings.filter(({ isActive }) => isActive);
  const activeMarks = new Set(active.flatMap(({ subject }) => subject.marks));
  if (active.length || recording.isRootRunning(moment)) activeMarks.add(diagrams[root].mark);
  const reasons = diagrams.map((_, behavior) => recording.reasons(behavior, moment));
  return { record, moment, call: latest(recording.calls, moment), standings, reasons, activeMarks };
}

/**
 * The light of each mark that has one. What is over, and was so before this call, is also "old".
 * @param {Recording} recording
 * @param {Scene} scene
 */
function lightsOf(recording, { standings, reasons, activeMarks, call }) {
  /** @type {Map<string, string>} */
  const lights = new Map();
  const ended = standings.filter(({ subject, isActive }) => !isActive && subject.role !== "state");
  for (const { subject, record } of ended.sort((a, b) => a.record - b.record)) {
    const light = recording.topic(record).kind + (record < call ? " old" : "");
    for (const mark of subject.marks) lights.set(mark, light);
  }
  reasons.forEach((records, behavior) => {
    const isRunning = activeMarks.has(recording.data.diagrams[behavior].mark);
    for (const record of records) {
      const { kind, marks = [] } = recording.topic(record);
      const isOld = record < call && (kind === "transition" || !isRunning);
      const light = (kind === "no-plan" ? "failed" : "chosen") + (isOld ? " old" : "");
      if (kind !== "scores") marks.forEach((mark) => lights.set(mark, light));
    }
  });
  for (const mark of activeMarks) lights.set(mark, "active");
  return lights;
}

/**
 * Graphviz's picture, without the ids and titles that it makes up. As XML, it is parsed apart from
 * the page.
 * @param {Diagram} diagram
 */
function pictureOf({ svg, kind, name }) {
  const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
  const picture = parsed.documentElement;
  if (!(picture instanceof SVGSVGElement) || parsed.querySelector("parsererror")) {
    return element("p", "none", "Graphviz's picture cannot be read.");
  }
  picture.querySelectorAll("title").forEach((title) => title.remove());
  picture.querySelectorAll("[id]").forEach((part) => part.removeAttribute("id"));
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", `Diagram of ${kind} ${name}`);
  const width = picture.viewBox.baseVal.width;
  const adopted = document.adoptNode(picture);
  adopted.style.setProperty("--width", `${width}px`);
  return adopted;
}

class DiagramsView {
  /** @param {Recording} recording */
  constructor(recording) {
    const { diagrams, root, problem } = recording.data;
    this.recording = recording;
    this.pane = pane("diagrams");
    this.scale = 1;
    /** @type {Map<string, Element[]>} */
    this.drawn = new Map();
    /** @type {Map<string, string>} */
    this.lights = new Map();
    /** @type {Element[]} */
    this.pointed = [];
    const ordered = [diagrams[root], ...diagrams.filter((_, number) => number !== root)];
    ordered.filter(({ svg }) => svg).forEach((diagram) => this.addCard(diagram));
    pane("problem").hidden = !problem;
    pane("problem").textContent = problem && `Diagrams are missing: ${problem}.`;
  }

  /** @param {Diagram} diagram */
  addCard(diagram) {
    const { kind, name } = diagram;
    const heading = element("summary", "", element("span", "kind", kind), " ", name);
    const card = element("details", "card", heading, pictureOf(diagram));
    heading.title = diagram.doc;
    card.toggleAttribute("open");
    this.pane.append(card);
    for (const part of card.querySelectorAll(".node, .edge, .cluster")) {
      part.classList.forEach((mark) => this.register(mark, part));
    }
    this.register(diagram.mark, card);
  }

  /**
   * @param {string} mark
   * @param {Element} part
   */
  register(mark, part) {
    const parts = this.drawn.get(mark) || [];
    parts.push(part);
    this.drawn.set(mark, parts);
  }

  /** @param {string} mark */
  partsOf(mark) {
    return this.drawn.get(mark) || [];
  }

  /** @param {number} factor */
  zoom(factor) {
    this.scale = Math.min(Math.max(this.scale * factor, 0.1), 4);
    this.pane.style.setProperty("--zoom", String(this.scale));
  }

  /** @param {Scene} scene */
  show(scene) {
    const lights = lightsOf(this.recording, scene);
    for (const mark of this.lights.keys()) {
      if (lights.has(mark)) continue;
      this.partsOf(mark).forEach((part) => part.removeAttribute("data-light"));
    }
    for (const [mark, light] of lights) {
      if (this.lights.get(mark) === light) continue;
      this.partsOf(mark).forEach((part) => part.setAttribute("data-light", light));
    }
    this.lights = lights;
    this.pointAt(this.recording.topic(scene.record));
  }

  /**
   * Picks out what the current row tells of, and brings it into sight.
   * @param {Topic} topic
   */
  pointAt({ subject, marks = [] }) {
    const own = subject === undefined ? marks : this.recording.data.subjects[subject].marks;
    this.pointed.forEach((part) => part.classList.remove("current"));
    this.pointed = own.map((mark) => this.partsOf(mark)).find((parts) => parts.length) || [];
    this.pointed.forEach((part) => part.classList.add("current"));
    const shown = this.pointed.find((part) => part.closest("details[open]"));
    if (shown) this.reveal(shown);
  }

  /**
   * If the part is out of sight, scrolls to its whole diagram, or to itself if that is too large.
   * @param {Element} part
   */
  reveal(part) {
    const margin = 32;
    const view = this.pane.getBoundingClientRect();
    const card = (part.closest(".card") || part).getBoundingClientRect();
    const own = part.getBoundingClientRect();
    /** @type {(from: "top" | "left", to: "bottom" | "right") => number} */
    const distance = (from, to) => {
      if (own[from] >= view[from] && own[to] <= view[to]) return 0;
      const box = card[to] - card[from] + 2 * margin <= view[to] - view[from] ? card : own;
      const before = box[from] - margin - view[from];
      const after = box[to] + margin - view[to];
      return before < 0 ? (after > 0 ? 0 : before) : Math.min(before, after);
    };
    this.pane.scrollBy(distance("left", "right"), distance("top", "bottom"));
  }
}
