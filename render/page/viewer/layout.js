// From vertices to boxes, by the rules of render/picture/fold.h, and from boxes to their places.
import { MARK } from './marks.js';
import { KIND, TRAIT } from './profile.js';
import { BOTH_SIDES } from './scene.js';

/** @typedef {import('./graph.js').Vertex} Vertex */
/** @typedef {import('./scene.js').Scene} Scene */

/**
 * @typedef {object} Box
 * @property {Vertex} first
 * @property {Vertex} last
 * @property {Vertex} named
 * @property {number} frames
 * @property {number} size more than the vertex's if its children need it
 * @property {Box[]} children
 * @property {Span} [span] in a flame chart, its time
 * @property {{ type: number, share: number }[]} [types] and how it ran, from left to right
 */

/**
 * A box in a panel.
 * @typedef {{ box: Box, panel: number, row: number, x: number, width: number, parent: Place | null }} Place
 */

/**
 * A box can be pointed at from 3, shows from 1, and gets 2 on the way to a finding. A side branch of 8 is worth its own
 * row, and a thinner one is left to a zoom.
 */
const LEAST_PIXELS = { folded: 3, full: 1, kept: 2, toEndChain: 8 };
const GAP_BETWEEN_PANELS = 18;

/**
 * A box has one colour, and a finding has a box to itself.
 * @param {{ sizes: number[], marks: number[], atFinding: boolean }} link of a chain's first frame, and of the next
 * @param {Rules} rules
 */
export function linkFolds(link, { foldShare }) {
  if (link.atFinding || link.sizes[1] < foldShare * link.sizes[0]) return false;
  const [first, next] = link.marks.map((mark) => Math.abs(mark) === MARK.beyondNoise);
  return first === next;
}

/**
 * A finding has a box to itself, and so has a thread that was waited for, where the path passes to it.
 * @param {Scene} scene
 * @param {Vertex} vertex
 */
export const standsAlone = ({ findings, profile }, vertex) =>
  findings.has(vertex) || (profile.traits[vertex.face.name] & TRAIT.awaited) > 0;

/**
 * What the view is about has a box to itself too: the leaves of a reversed graph, or the frames that were asked for
 * and their neighbours.
 * @param {Scene} scene
 * @param {Box} box
 * @param {Vertex} next
 */
export function continuesChain(scene, { first, last }, next) {
  const isSubject = scene.graph.options.starts ? !first.parent?.parent?.parent : first.tips && !first.parent?.tips;

  const link = {
    sizes: [scene.size(first), scene.size(next)],
    // A merged vertex's mark takes work, so it is asked for only where the sizes allow a fold.
    get marks() {
      return [scene.marks.of(first), scene.marks.of(next)];
    },
    atFinding: standsAlone(scene, last) || standsAlone(scene, next),
  };
  return last.face.kind === KIND.frame && !isSubject && linkFolds(link, scene.profile.manifest.rules);
}

/**
 * @param {Scene} scene
 * @param {Box} box
 * @param {Vertex} next
 */
export function extendChain(scene, box, next) {
  const score = (/** @type {Vertex} */ vertex) => (scene.matches(vertex) ? Infinity : vertex.face.telling);
  box.last = next;
  box.frames++;
  if (score(next) >= score(box.named)) box.named = next;
}

/**
 * @param {Vertex} vertex
 * @returns {Box}
 */
export const boxOf = (vertex) => ({ first: vertex, last: vertex, named: vertex, frames: 1, size: 0, children: [] });

/**
 * The frames of a box, first to last.
 * @param {Box} box
 */
export function chainOf(box) {
  const chain = [box.last];
  while (chain.length < box.frames) chain.push(/** @type {Vertex} */ (chain[chain.length - 1].parent));
  return chain.reverse();
}

/**
 * @param {Scene} scene
 * @param {Vertex} top
 * @param {number} pixel the weight of one
 * @param {Set<Vertex>} kept however small
 */
function foldBoxes(scene, top, pixel, kept) {
  const { full } = scene.state;
  const spans = (/** @type {Vertex} */ vertex, /** @type {number} */ pixels) =>
    scene.size(vertex) >= pixels * pixel || (scene.size(vertex) > 0 && kept.has(vertex));
  const isDrawn = (/** @type {Vertex} */ vertex) => spans(vertex, full ? LEAST_PIXELS.full : LEAST_PIXELS.folded);
  const boxes = [boxOf(top)];
  for (const box of boxes) {
    let next = scene.graph.children(box.last).filter(isDrawn);
    while (!full) {
      const heir = next.find((vertex) => continuesChain(scene, box, vertex));
      if (!heir || next.some((vertex) => vertex !== heir && spans(vertex, LEAST_PIXELS.toEndChain))) break;
      extendChain(scene, box, heir);
      next = scene.graph.children(heir).filter(isDrawn);
    }
    // The base is named after the frame that was zoomed to.
    if (box.first === top && !scene.matches(box.named)) box.named = top;
    box.children = next.map(boxOf);
    for (const child of box.children) boxes.push(child);
  }
  // What is gone and what is new can both sit on one caller, and then need more room than either side had.
  for (const box of boxes.reverse())
    box.size = Math.max(
      scene.size(box.first),
      box.children.reduce((sum, child) => sum + child.size, 0),
    );
  return boxes[boxes.length - 1];
}

/**
 * The places of a subtree, row by row from its base and left to right.
 * @param {Scene} scene
 * @param {Vertex} top
 * @param {number} width
 * @param {Vertex | null} revealed gets a box however small it is
 */
export function layOut(scene, top, width, revealed) {
  /** @type {Place[][]} */
  const rows = [];
  if (!scene.size(top)) return rows;
  const kept = new Set([...scene.findings.keys(), ...(revealed ? [revealed] : [])].flatMap((vertex) => vertex.path()));
  const sizeIn = (/** @type {number} */ panel, /** @type {Box} */ box) =>
    panel === BOTH_SIDES ? box.size : box.first.weights[panel];
  const room = width - GAP_BETWEEN_PANELS * (scene.panels.length - 1);
  const pixelsPerWeight = (/** @type {Box} */ base) =>
    room / scene.panels.reduce((sum, panel) => sum + sizeIn(panel, base), 0);
  const base = foldBoxes(scene, top, 1 / pixelsPerWeight({ ...boxOf(top), size: top.size }), kept);
  const scale = pixelsPerWeight(base);

  /** @type {Place[]} */
  const places = [];
  let left = 0;
  for (const panel of scene.panels) {
    if (sizeIn(panel, base))
      places.push({ box: base, panel, row: 0, x: left, width: sizeIn(panel, base) * scale, parent: null });
    left += sizeIn(panel, base) * scale + GAP_BETWEEN_PANELS;
  }
  for (const parent of places) {
    (rows[parent.row] ??= []).push(parent);
    const { panel } = parent;
    let { x } = parent;
    for (const box of parent.box.children) {
      const exact = sizeIn(panel, box) * scale;
      const shown = kept.has(box.first) ? Math.max(exact, LEAST_PIXELS.kept) : exact;
      if (exact > 0)
        places.push({ box, panel, row: parent.row + 1, x: Math.min(x, width - shown), width: shown, parent });
      x += exact;
    }
  }
  return rows;
}
