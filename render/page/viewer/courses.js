// The samples of each side's start in order of time. render/page/page_timeline.h describes their streams.
import { ByteReader } from './profile.js';

/**
 * A column for each member of render/timeline/course.h's struct moment. Times are in milliseconds.
 * @typedef {Record<'starts' | 'ends' | 'weights', Float64Array> & Record<'steps', Uint32Array>
 *   & Record<'states' | 'tiers' | 'strays', Uint8Array>} Moments
 */

export class Courses {
  /** @type {WeakMap<import('./profile.js').Profile, Courses>} */
  static #read = new WeakMap();

  /**
   * They are read when first needed, so that a page which opens on its graph does not wait for them.
   * @param {import('./profile.js').Profile} profile must have a timeline
   */
  static of({ whole }) {
    if (!Courses.#read.has(whole)) Courses.#read.set(whole, new Courses(whole));
    return /** @type {Courses} */ (Courses.#read.get(whole));
  }

  /** @param {import('./profile.js').Profile} profile */
  constructor({ manifest, stepBytes, momentBytes }) {
    this.manifest = manifest;
    this.timeline = /** @type {Timeline} */ (manifest.timeline);
    const reader = new ByteReader(stepBytes);
    const { steps } = this.timeline;
    const typeCount = manifest.types.length;
    this.parents = new Uint32Array(steps);
    this.types = new Uint8Array(steps);
    this.nodes = new Uint32Array(steps);
    for (let step = 1; step < steps; step++) {
      const number = reader.number();
      this.types[step] = number % typeCount;
      this.parents[step] = step - Math.floor(number / typeCount);
    }
    for (let step = 1; step < steps; step++) this.nodes[step] = this.nodes[this.parents[step]] + reader.number();
    const momentReader = new ByteReader(momentBytes);
    /** By side and measure. */
    this.moments = this.timeline.courses.map(({ counts }) => counts.map((count) => this.readMoments(momentReader, count)));
  }

  /**
   * @param {ByteReader} reader
   * @param {number} count
   * @returns {Moments}
   */
  readMoments(reader, count) {
    const { grain, period } = this.timeline;
    const [starts, ends, weights] = [0, 0, 0].map(() => new Float64Array(count));
    const [states, tiers, strays] = [0, 0, 0].map(() => new Uint8Array(count));
    const steps = new Uint32Array(count);
    for (let i = 0, start = 0; i < count; i++) starts[i] = (start = (start + reader.number()) % period) * grain;
    for (let i = 0; i < count; i++) ends[i] = starts[i] + reader.number() * grain;
    for (let i = 0; i < count; i++) weights[i] = reader.number() * grain;
    for (let i = 0; i < count; i++) steps[i] = reader.number() || steps[i - 1];
    const [stateCount, typeCount] = [this.manifest.states.count, this.manifest.types.length];
    for (let i = 0; i < count; i++) {
      const number = reader.number();
      tiers[i] = number % typeCount;
      states[i] = Math.floor(number / typeCount) % stateCount;
      strays[i] = Number(number >= typeCount * stateCount);
    }
    return { starts, ends, weights, steps, states, tiers, strays };
  }

  /**
   * A step and those that it stands on, from its thread on.
   * @param {number} step
   */
  stackOf(step) {
    const stack = [];
    for (; step; step = this.parents[step]) stack.push(step);
    return stack.reverse();
  }
}
