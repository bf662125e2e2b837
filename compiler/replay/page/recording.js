// What happened, and how things stood at any moment. Each state, node, var and behavior has a list
// of the records that concern it, so a seek is a binary search in each, however far it goes.
"use strict";

/**
 * What log.c and page.c write. A mark is the class of something in a diagram.
 *
 * @typedef {object} Data
 * @property {string} agent
 * @property {string} problem why diagrams are missing, or empty
 * @property {number} root among the diagrams, which begin with the behaviors
 * @property {string[]} variables
 * @property {Diagram[]} diagrams
 * @property {Subject[]} subjects each after its parent
 * @property {Topic[]} topics
 * @property {[topic: number, text: string][]} lines
 * @property {number[]} records each the number of a line
 * @property {number[]} times in pairs: a record, and the time from there on
 *
 * @typedef {{kind: string, name: string, doc: string, mark: string, svg: string}} Diagram
 *
 * @typedef {object} Subject what can be active: a state, or one place that runs a node
 * @property {string} name
 * @property {"state" | "work" | "node"} role "work" is what a story tells of, such as an action
 * @property {string[]} marks
 * @property {number} [parent]
 * @property {number} [behavior]
 *
 * @typedef {object} Topic
 * @property {string} kind
 * @property {boolean} [isNotable]
 * @property {boolean} [isRepeat]
 * @property {string} [position]
 * @property {string} [source] the line at that position
 * @property {number} [subject]
 * @property {string} [variable]
 * @property {number} [behavior] that made this choice
 * @property {string[]} [marks] of what it chose
 * @property {number} [lead] where a var's value, or a choice's own words, begin in the text
 * @property {Transition} [transition]
 *
 * @typedef {object} Transition
 * @property {string} route
 * @property {string} trigger
 * @property {string} guard
 * @property {string} statements
 * @property {boolean} hasEvent
 */

/** @typedef {{subject: Subject, record: number, isActive: boolean}} Standing */

const CALLS = new Set(["start", "stop", "tick", "send"]);
const TROUBLES = new Set(["no-plan", "fault", "damage", "gap", "failure"]);

// An HTN may try thousands of methods in one call.
const MOST_CHOICES = 60;

/**
 * The place of the last item that is at most `limit`, or -1.
 * @param {number[]} sorted
 * @param {number} limit
 */
function placeOf(sorted, limit) {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * That item itself, or -1.
 * @param {number[]} sorted
 * @param {number} limit
 */
function latest(sorted, limit) {
  const place = placeOf(sorted, limit);
  return place < 0 ? -1 : sorted[place];
}

class Recording {
  /** @param {Data} data */
  constructor(data) {
    /** @returns {number[]} */
    const records = () => [];
    this.data = data;
    this.length = data.records.length;
    this.timeChanges = data.times.filter((_, place) => place % 2 === 0);
    this.chapters = records();
    this.calls = records(); // and all else that ends the call before it
    this.events = records();
    this.gaps = records();
    this.resets = records(); // where all that was active is forgotten
    this.variables = new Map(data.variables.map((name) => [name, records()]));
    this.choices = data.diagrams.map(() => ({
      all: records(),
      scores: records(),
      plans: records(),
    }));
    this.histories = data.subjects.map(() => ({
      records: records(),
      states: /** @type {boolean[]} */ ([]), // whether it is active after each
      entries: 0, // a machine that runs in two places has its states entered twice
    }));
    for (let record = 0; record < this.length; record++) this.index(record);
  }

  /** @param {number} record */
  topic(record) {
    return this.data.topics[this.data.lines[this.data.records[record]][0]];
  }

  /** @param {number} record */
  text(record) {
    return this.data.lines[this.data.records[record]][1];
  }

  /** @param {number} record */
  detail(record) {
    return this.text(record).slice(this.topic(record).lead);
  }

  /** @param {number} record */
  time(record) {
    const place = placeOf(this.timeChanges, record);
    return place < 0 ? 0 : this.data.times[2 * place + 1];
  }

  /** @param {number} record */
  index(record) {
    const { kind, subject, variable, behavior } = this.topic(record);
    if (kind === "chapter") this.chapters.push(record);
    if (kind === "event") this.events.push(record);
    if (kind === "gap") this.gaps.push(record);
    if (kind === "chapter" || kind === "gap" || CALLS.has(kind)) this.calls.push(record);
    if (kind === "chapter" || kind === "gap" || kind === "start") this.resets.push(record);
    if (subject !== undefined) this.indexSubject(record, subject);
    const values = variable && this.variables.get(variable);
    if (values) values.push(record);
    if (behavior !== undefined) {
      const choices = this.choices[behavior];
      choices.all.push(record);
      if (kind === "scores") choices.scores.push(record);
      if (kind === "plan") choices.plans.push(record);
    }
  }

  /**
   * @param {number} record
   * @param {number} subject
   */
  indexSubject(record, subject) {
    const { kind, isRepeat } = this.topic(record);
    const history = this.histories[subject];
    const begins = kind === "entered" || kind === "started";
    if (!this.isActiveSoFar(subject)) history.entries = 0;
    if (kind === "entered" && !isRepeat) history.entries++;
    if (kind === "left") history.entries--;
    history.records.push(record);
    history.states.push(begins || history.entries > 0);

    // A recording may begin long after those round it did.
    let outer = this.data.subjects[subject].parent;
    while (begins && outer !== undefined && !this.isActiveSoFar(outer)) {
      this.histories[outer].records.push(record);
      this.histories[outer].states.push(true);
      this.histories[outer].entries = 0;
      outer = this.data.subjects[outer].parent;
    }
  }

  /** @param {number} subject */
  isActiveSoFar(subject) {
    const { records, states } = this.histories[subject];
    const last = records.length - 1;
    return last >= 0 && states[last] && records[last] > latest(this.resets, Infinity);
  }

  /**
   * As far as the current tick shows. A planner, say, runs on between its steps.
   * @param {number} moment
   */
  isRootRunning(moment) {
    const call = latest(this.calls, moment);
    if (call < 0 || this.topic(call).kind !== "tick") return false;
    return this.topic(moment).kind !== "return" || this.text(moment).endsWith("running");
  }

  /**
   * All that has been heard of since the last reset, each with its last record.
   * @param {number} moment
   * @returns {Standing[]}
   */
  standings(moment) {
    const reset = latest(this.resets, moment);
    return this.histories.flatMap(({ records, states }, number) => {
      const place = placeOf(records, moment);
      if (place < 0 || records[place] < reset) return [];
      const subject = this.data.subjects[number];
      return [{ subject, record: records[place], isActive: states[place] }];
    });
  }

  /**
   * The records of the last call in which a behavior chose anything. Before them come the scores
   * and the plan that still stand, if that call has not replaced them.
   * @param {number} behavior
   * @param {number} moment
   */
  reasons(behavior, moment) {
    const { all, scores, plans } = this.choices[behavior];
    const reset = latest(this.resets, moment);
    const last = placeOf(all, moment);
    if (last < 0 || all[last] < reset) return [];
    const first = placeOf(all, latest(this.calls, all[last])) + 1;
    const fresh = all.slice(Math.max(first, last + 1 - MOST_CHOICES), last + 1);
    const isPlanless = fresh.some((record) => this.topic(record).kind === "no-plan");
    const standing = [latest(scores, moment), isPlanless ? -1 : latest(plans, moment)];
    return [...standing.filter((record) => record > reset && record < fresh[0]), ...fresh];
  }
}
