// The panels that put a moment into words: what is active, the vars, and the reasons for choices.
"use strict";

// A ranking may have thousands of contenders.
const MOST_SCORES = 12;

/**
 * @param {Recording} recording
 * @param {Scene} scene
 */
function showHeadline(recording, { record }) {
  const { kind, position = "", source = "" } = recording.topic(record);
  pane("headline").textContent = recording.text(record);
  pane("headline").className = kind;
  pane("position").textContent = position;
  pane("source").textContent = source.trim();
}

/**
 * The innermost states, and then all the work that is running.
 * @param {Recording} recording
 * @param {Scene} scene
 */
function showActive({ data }, { standings }) {
  const active = standings.filter(({ isActive }) => isActive).map(({ subject }) => subject);
  const outer = new Set(active.map(({ parent }) => parent !== undefined && data.subjects[parent]));
  const states = active.filter((subject) => subject.role === "state" && !outer.has(subject));
  const work = active.filter(({ role }) => role === "work");
  const items = [...states, ...work].map(({ role, name }) => element("li", role, name));
  fill(pane("active"), items);
}

/**
 * @param {Recording} recording
 * @param {Scene} scene
 */
function showVars(recording, { moment, call }) {
  const chapter = latest(recording.chapters, moment);
  const gap = latest(recording.gaps, moment);
  const rows = [...recording.variables].map(([name, records]) => {
    const record = latest(records, moment);
    let value = element("dd", "unknown", "unknown");
    if (record > chapter && record < gap) {
      value = element("dd", "unknown", `${recording.detail(record)} before the gap`);
    } else if (record > chapter) {
      const isNews = record > call && !recording.topic(record).isRepeat;
      value = element("dd", isNews ? "changed" : "", recording.detail(record));
    }
    return element("div", "", element("dt", "", name), value);
  });
  fill(pane("vars"), rows);
}

/**
 * A bar for each of "rest 0.2, go(pond, 2) 0.45", the best first.
 * @param {string} text
 * @param {(name: string) => boolean} isChosen
 */
function scoreBars(text, isChosen) {
  const found = [...text.matchAll(/(\w+(?:\([^)]*\))?) (\d[\d.e-]*)(?:, |$)/g)];
  if (found.map(([whole]) => whole).join("") !== text) return [fact("scores", text)];
  const ranked = found.sort((a, b) => Number(b[2]) - Number(a[2]));
  const shown = ranked.filter(([, name], place) => place < MOST_SCORES || isChosen(name));
  const full = Math.max(1, Number(ranked[0][2])); // `sticky` may take a score over 1
  const bars = shown.map(([, name, score]) => {
    const bar = element("span", "bar");
    bar.style.setProperty("--share", `${(100 * Number(score)) / full}%`);
    return element("div", isChosen(name) ? "score chosen" : "score",
      element("span", "name", name), bar, element("span", "value", score));
  });
  const others = ranked.length - shown.length;
  return others ? [...bars, element("div", "none", `and ${others} more`)] : bars;
}

/**
 * @param {string} label
 * @param {string} text
 */
function fact(label, text, className = "") {
  return element("div", `fact ${className}`,
    element("span", "label", label), element("span", "", text));
}

/**
 * @param {Recording} recording
 * @param {number} record
 * @param {Transition} transition
 */
function transitionFacts(recording, record, { route, trigger, guard, statements, hasEvent }) {
  const event = latest(recording.events, record);
  const isTold = hasEvent && event > latest(recording.calls, record);
  const words = isTold ? recording.text(event).replace(/^event /, "") : "";
  const facts = [["trigger", trigger], ["event", trigger === `on ${words}` ? "" : words],
    ["guard", guard], ["does", statements]];
  return [element("div", "route", route.replace("->", "→")),
    ...facts.filter(([, text]) => text).map(([label, text]) => fact(label, text))];
}

/**
 * @param {Recording} recording
 * @param {Scene} scene
 * @param {number} behavior
 */
function reasonFacts(recording, { reasons, standings }, behavior) {
  const records = reasons[behavior];
  /** @param {string} kind */
  const detailsOf = (kind) => records
    .filter((record) => recording.topic(record).kind === kind)
    .map((record) => recording.detail(record));
  const plan = detailsOf("plan").pop() || "";
  // An option that was chosen may have ended since. One that was halted has only made way.
  const started = new Set(standings
    .filter(({ subject }) => subject.behavior === behavior)
    .filter(({ isActive, record }) =>
      isActive || (record > records[0] && recording.topic(record).kind !== "halted"))
    .map(({ subject }) => subject.name));
  /** @param {string} name */
  const isChosen = (name) => (plan ? plan.startsWith(`for ${name}:`) : started.has(name));
  const methods = detailsOf("method");
  const facts = records.flatMap((record) => {
    const { kind, transition } = recording.topic(record);
    if (transition) return transitionFacts(recording, record, transition);
    if (kind === "scores") return scoreBars(recording.detail(record), isChosen);
    if (kind === "plan") return [fact("plan", recording.detail(record))];
    return kind === "no-plan" ? [fact("no plan", recording.detail(record), kind)] : [];
  });
  return methods.length ? [fact("tried", methods.join(", ")), ...facts] : facts;
}

/**
 * Each behavior's last choice. Those that are no longer running come last.
 * @param {Recording} recording
 * @param {Scene} scene
 */
function showReasons(recording, scene) {
  const cards = recording.data.diagrams.flatMap(({ kind, name, mark }, behavior) => {
    const records = scene.reasons[behavior];
    if (!records.length) return [];
    const last = records[records.length - 1];
    const card = element("section", "reason",
      element("h3", "", element("span", "kind", kind), " ", name,
        element("span", "time", formatTime(recording.time(last)))),
      ...reasonFacts(recording, scene, behavior));
    const isOver = last < scene.call && !scene.activeMarks.has(mark);
    card.classList.toggle("current", records.includes(scene.record));
    card.classList.toggle("old", isOver);
    return [{ card, isOver }];
  });
  cards.sort((a, b) => Number(a.isOver) - Number(b.isOver));
  fill(pane("reasons"), cards.map(({ card }) => card));
}
