// A lane as a flame chart: time from left to right, callees below. A pixel column shows the stack at its middle, so a
// chart costs what is on the screen. render/picture/time_chart.c draws the same for pictures.
import { Courses } from './courses.js';
import { Drawing, drawText, FONTS } from './drawing.js';
import { Vertex } from './graph.js';
import { boxOf, extendChain, standsAlone } from './layout.js';
import { drawAxis } from './time_axis.js';

/** @typedef {import('./layout.js').Place} Place */
/** @typedef {{ first: number, end: number, depth: number }} Stretch columns that have one node at a depth */

/** In pixels. Beside a chain, a branch this wide is worth a row of its own. */
const NARROWEST_BRANCH = 24;
const NARROWEST_MARKED = 60;
const AXIS_HEIGHT = 16;

class Sampler {
  /**
   * @param {import('./scene.js').Scene} scene of one side
   * @param {Track} track
   * @param {Span} span across the width
   * @param {number} until the end of the side's range
   * @param {number} width
   */
  constructor(scene, { measure, first, end }, [from, to], until, width) {
    this.scene = scene;
    this.courses = Courses.of(scene.profile);
    this.moments = this.courses.moments[scene.sides[0]][measure];
    /** @type {Map<number, Vertex>} by node */
    this.vertices = new Map([scene.graph.root, ...scene.findings.keys()].map((vertex) => [vertex.nodes[0], vertex]));
    const { starts, ends, steps, strays } = this.moments;
    const columnOf = (/** @type {number} */ time) => Math.round(((Math.min(time, until) - from) / (to - from)) * width);
    /** By column. */
    this.indexes = new Int32Array(width).fill(-1);
    const leaves = new Uint32Array(width);
    for (let i = first, leaf = 0; i < end && starts[i] < until; i++) {
      if (!strays[i]) leaf = steps[i];
      for (let at = Math.max(columnOf(starts[i]), 0), last = columnOf(ends[i]); at < last; at++) {
        leaves[at] = leaf;
        this.indexes[at] = i;
      }
    }
    /** @type {number[][]} by column and depth */
    this.stacks = [];
    leaves.forEach((leaf, at) =>
      this.stacks.push(leaf === leaves[at - 1] ? this.stacks[at - 1] : this.courses.stackOf(leaf)),
    );
  }

  /**
   * @param {number} column
   * @param {number} depth
   */
  nodeAt(column, depth) {
    const stack = this.stacks[column];
    return depth < stack.length ? this.courses.nodes[stack[depth]] : 0;
  }

  /**
   * Callers are asked for before their callees, so this recurses only through a role and a thread.
   * @param {number} node
   * @returns {Vertex}
   */
  vertexOf(node) {
    const { graph, profile } = this.scene;
    const vertex =
      this.vertices.get(node) ??
      graph.weighed(new Vertex(this.vertexOf(profile.parent[node]), profile.face(node), [node], null));
    this.vertices.set(node, vertex);
    return vertex;
  }

  /** @param {Stretch} caller */
  calleesOf(caller) {
    const callees = [];
    const depth = caller.depth + 1;
    for (let { first } = caller, end = first; first < caller.end; first = end) {
      const node = this.nodeAt(first, depth);
      while (end < caller.end && this.nodeAt(end, depth) === node) end++;
      if (node) callees.push({ first, end, depth, vertex: this.vertexOf(node) });
    }
    return callees;
  }

  /**
   * The frame's types from left to right.
   * @param {Stretch} stretch
   * @param {Stretch} named within it
   */
  typesOf(stretch, named) {
    /** @type {{ type: number, share: number }[]} */
    const runs = [];
    for (let at = stretch.first; at < stretch.end; at++) {
      const type = this.courses.types[this.stacks[Math.min(Math.max(at, named.first), named.end - 1)][named.depth]];
      if (runs.at(-1)?.type !== type) runs.push({ type, share: 0 });
      runs[runs.length - 1].share += 1 / (stretch.end - stretch.first);
    }
    return runs;
  }

  /** @param {Stretch & { vertex: Vertex }} stretch */
  fold(stretch) {
    const { scene } = this;
    const box = boxOf(stretch.vertex);
    const least = scene.profile.manifest.rules.foldShare * (stretch.end - stretch.first);
    let named = stretch;
    let callees = this.calleesOf(stretch);
    while (!scene.state.full && !standsAlone(scene, box.last)) {
      const heir = callees.find(({ first, end }) => end - first >= least);
      const branches = callees.some((callee) => callee !== heir && callee.end - callee.first >= NARROWEST_BRANCH);
      if (!heir || branches || standsAlone(scene, heir.vertex)) break;
      extendChain(scene, box, heir.vertex);
      if (box.named === heir.vertex) named = heir;
      callees = this.calleesOf(heir);
    }
    box.types = this.typesOf(stretch, named);
    box.span = [this.moments.starts[this.indexes[stretch.first]], this.moments.ends[this.indexes[stretch.end - 1]]];
    return { box, callees };
  }

  layOut() {
    /** @type {Place[][]} */
    const rows = [];
    const pending = this.calleesOf({ first: 0, end: this.stacks.length, depth: 0 }).map((stretch) => ({
      stretch,
      parent: /** @type {Place | null} */ (null),
    }));
    for (const { stretch, parent } of pending) {
      const { box, callees } = this.fold(stretch);
      const row = parent ? parent.row + 1 : 0;
      const place = {
        box,
        panel: this.scene.sides[0],
        row,
        x: stretch.first,
        width: stretch.end - stretch.first,
        parent,
      };
      (rows[row] ??= []).push(place);
      for (const callee of callees) pending.push({ stretch: callee, parent: place });
    }
    return rows;
  }
}

export class TimeChart extends Drawing {
  /**
   * @param {import('./scene.js').Scene} scene of one side
   * @param {{ title: string, track?: Track, span: Span, until: number }} subject
   * @param {number} width
   */
  constructor(scene, subject, width) {
    const { track, span, until } = subject;
    const rows = track ? new Sampler(scene, track, span, until, width).layOut() : [];
    super(scene, rows, width, { rowHeight: 17, captionHeight: 2 * AXIS_HEIGHT + 2 });
    this.subject = subject;
  }

  /** A chart leaves out no callee that has a pixel. */
  drawStub() {}

  /**
   * A frame may be called many times, and its marker would cover the brief ones.
   * @param {CanvasRenderingContext2D} context
   * @param {Place} place
   */
  drawMarker(context, place) {
    if (place.width >= NARROWEST_MARKED) super.drawMarker(context, place);
  }

  /**
   * They stay in view as the chart scrolls.
   * @param {CanvasRenderingContext2D} context
   */
  drawCaptions(context) {
    const { theme } = this.scene;
    this.fill(context, { x: 0, y: 0, width: this.width, height: this.captionHeight }, theme.background);
    context.fillStyle = theme.ink.fill;
    drawText(context, FONTS.heading, this.subject.title, 0, AXIS_HEIGHT / 2);
    drawAxis(context, theme, this.subject.span, { x: 0, y: AXIS_HEIGHT, width: this.width });
  }
}
