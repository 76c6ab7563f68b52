// All that is known about a box, beside it.
import { sumOf } from './counter.js';
import { element } from './dom.js';
import { changeOf, percent, shares, shortAmount, signedChange } from './figures.js';
import { chainOf } from './layout.js';
import { MARK } from './marks.js';
import { KIND } from './profile.js';
import { describeSpan, timedMeasures } from './range.js';
import { SIDE_NAMES } from './scene.js';

/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {import('./graph.js').Vertex} Vertex */

/**
 * @param {string} heading
 * @param {Measure} measure
 * @param {number[]} weights by side
 */
function weightRow(heading, { columns }, weights) {
  const cells = weights.map((weight, side) => (columns[side] ? shortAmount(weight, columns[side].unit) : '–'));
  const [before, after] = columns;
  return [heading, ...cells, ...(before && after ? [signedChange(weights, before.unit)] : [])];
}

/**
 * @param {import('./graph.js').Graph} graph
 * @param {Vertex} vertex
 */
function timeRows(graph, vertex) {
  const { measure } = graph;
  const { sides, words } = graph.profile.manifest;
  const labels = measure.parts.map(({ label }) => label);
  const spent = sides.map((_, side) => graph.timeSpent(vertex, side));
  if (measure.columns.some((column) => column && !column.runnableIsKnown)) {
    labels.splice(0, 2, words.awake);
    for (const parts of spent) parts.splice(0, 2, parts[0] + parts[1]);
  }
  return labels.map((label, part) =>
    weightRow(
      label,
      measure,
      spent.map((parts) => parts[part]),
    ),
  );
}

/**
 * By side, as the table of methods has it; null if the vertex is all of it.
 * @param {import('./graph.js').Graph} graph
 * @param {Vertex} vertex
 */
function wholeMethod({ profile, counters }, { face, weights }) {
  if (face.kind !== KIND.frame) return null;
  const nodes = profile.outermost(({ kind, name }) => kind === KIND.frame && name === face.name);
  const totals = counters.map(({ total }) => sumOf(nodes.map((node) => total[node])));
  return totals.some((total, side) => changeOf([weights[side], total])) ? totals : null;
}

/**
 * Why figures of one box that should agree do not.
 * @param {Scene} scene
 * @param {Vertex} vertex
 */
function caveats({ graph, profile }, vertex) {
  const { measures, sides } = profile.manifest;
  const [cpu, wall] = ['cpu', 'wall'].map((key) => measures.find((measure) => measure.key === key));
  const exceedsWall = sides.some((_, side) => {
    if (cpu?.columns[side]?.unit !== 'ms' || wall?.columns[side]?.unit !== 'ms') return false;
    const totals = [wall, cpu].map((measure) => graph.total(vertex, graph.counter(side, measure)));
    return changeOf(totals) > 0;
  });
  const isSharedOut =
    vertex.face.kind === KIND.frame && graph.measure.columns.some((column) => column && column.ranBound >= 0);
  return [
    exceedsWall && 'CPU is over wall time only because each has samples of its own.',
    isSharedOut && "Ran and runnable are in the thread's proportion.",
  ].map((text) => text && element('p', { class: 'muted' }, text));
}

/**
 * @param {Scene} scene
 * @param {Vertex} vertex
 */
function weightTable({ graph, profile, unit }, vertex) {
  const { measure, root } = graph;
  const bySide = (/** @type {(side: number) => number} */ weigh) =>
    profile.manifest.sides.map((_, side) => weigh(side));
  const totals = bySide((side) => vertex.weights[side]);
  const heading = (/** @type {Measure} */ { noun, columns }) =>
    columns.some((column) => column?.unit === 'samples') && !noun.includes('sample') ? `${noun}, samples` : noun;
  const rows = [
    weightRow('total', measure, totals),
    [
      'share of all',
      ...totals.map((total, side) => (measure.columns[side] ? percent(total, root.weights[side]) : '–')),
    ],
    weightRow(
      'self',
      measure,
      bySide((side) => graph.self(vertex, side)),
    ),
  ];
  const everywhere = wholeMethod(graph, vertex);
  if (everywhere) rows.push(weightRow('the whole method', measure, everywhere));
  if (measure.parts.length) rows.push(...timeRows(graph, vertex));
  for (const other of profile.isRanged ? timedMeasures(profile.manifest) : profile.manifest.measures)
    if (other !== measure && other.columns.some(Boolean))
      rows.push(
        weightRow(
          heading(other),
          other,
          bySide((side) => graph.total(vertex, graph.counter(side, other))),
        ),
      );
  const head = [
    profile.manifest.jvm ? heading(measure) : unit,
    ...(totals.length > 1 ? [...SIDE_NAMES, 'change'] : ['']),
  ];
  return element(
    'table',
    { class: 'figures' },
    ...[head, ...rows].map((cells, row) =>
      element('tr', {}, ...cells.map((cell) => element(row ? 'td' : 'th', {}, cell))),
    ),
  );
}

/**
 * A line for each side that has anything to split.
 * @param {Scene} scene
 * @param {string} heading
 * @param {string[]} labels
 * @param {(side: number) => number[]} split
 */
function splitLines(scene, heading, labels, split) {
  const hasOthers = scene.profile.manifest.measures.filter(({ columns }) => columns.some(Boolean)).length > 1;
  return scene.profile.manifest.sides.flatMap((_, side, sides) => {
    const weights = split(side);
    const list = shares(labels, weights, sumOf(weights));
    const text = list && hasOthers ? `${list} (of ${scene.graph.measure.noun})` : list;
    return text
      ? [element('dt', {}, sides.length > 1 ? `${heading} ${SIDE_NAMES[side]}` : heading), element('dd', {}, text)]
      : [];
  });
}

/**
 * @param {Scene} scene
 * @param {Vertex} vertex
 */
function jvmLines(scene, vertex) {
  const { graph, profile } = scene;
  const { types, tiers, activities } = profile.manifest;
  const leaves = splitLines(scene, 'leaf tiers', tiers, (side) => graph.tiers(vertex, side));
  if (vertex.face.kind !== KIND.frame) return leaves;
  const frames = splitLines(scene, 'frame', types, (side) => {
    const weights = types.map(() => 0);
    graph.addTypes(weights, vertex, side);
    return weights;
  });
  return [...frames, ...leaves, element('dt', {}, 'activity'), element('dd', {}, activities[vertex.face.activity])];
}

/**
 * @param {Scene} scene
 * @param {Vertex} vertex
 */
function judgement(scene, vertex) {
  if (!scene.graph.measure.compared) return null;
  const mark = scene.marks.of(vertex);
  const finding = scene.findings.get(vertex);
  const words =
    Math.abs(mark) === MARK.beyondNoise
      ? ['Grew beyond noise', 'Shrank beyond noise']
      : ['Holds growth', 'Holds shrinkage'];
  const unmarked = scene.graph.measure.unmarked.replace(/^./, (first) => first.toUpperCase());
  const verdict = mark ? words[Number(mark < 0)] : unmarked;
  const untested = mark ? `${verdict}, though this view was not tested` : 'Not tested in this view';
  const text = (scene.graph.isAsTested(vertex) ? verdict : untested) + (finding ? `: finding ${finding}` : '');
  return element('p', { class: mark > 0 ? 'grew' : mark < 0 ? 'shrank' : 'muted' }, text);
}

/**
 * @param {Scene} scene
 * @param {import('./layout.js').Box} box
 */
function chainList({ profile }, box) {
  const MOST_NAMES = 8;
  const names = chainOf(box).map(({ nodes }) => profile.shortLabel(nodes[0]));
  if (names.length > MOST_NAMES) names.splice(MOST_NAMES / 2, names.length - MOST_NAMES + 1, '…');
  const heading = `${box.frames} frames in this box:`;
  return element(
    'div',
    { class: 'chain' },
    element('p', {}, heading),
    ...names.map((name) => element('div', {}, name)),
  );
}

export class Tooltip {
  element = element('div', { class: 'tooltip', role: 'status', hidden: '' });

  /** @type {import('./layout.js').Box | null} */
  box = null;

  /**
   * @param {Scene} scene
   * @param {import('./layout.js').Box} box
   * @param {{ x: number, top: number, bottom: number }} beside in the window
   */
  show(scene, box, beside) {
    if (this.box !== box) {
      const { named } = box;
      const content = [
        element('b', {}, scene.label(named)),
        box.span ? element('p', {}, describeSpan(box.span)) : judgement(scene, named),
        weightTable(scene, named),
        ...caveats(scene, named),
        scene.profile.manifest.jvm && element('dl', {}, ...jvmLines(scene, named)),
        box.frames > 1 && chainList(scene, box),
      ];
      this.element.replaceChildren(element('div', {}, ...content));
    }
    this.box = box;
    this.place(beside);
  }

  /**
   * @param {string[]} lines the first is a heading
   * @param {{ x: number, top: number, bottom: number }} beside in the window
   */
  say([heading, ...lines], beside) {
    this.box = null;
    this.element.replaceChildren(element('b', {}, heading), ...lines.map((line) => element('p', {}, line)));
    this.place(beside);
  }

  /** @param {{ x: number, top: number, bottom: number }} beside */
  place(beside) {
    this.element.hidden = false;
    const GAP = 8;
    const { offsetWidth: width, offsetHeight: height } = this.element;
    const { clientWidth, clientHeight } = document.documentElement;
    const left = Math.min(beside.x + GAP, clientWidth - width - GAP);
    const top = beside.bottom + GAP + height <= clientHeight ? beside.bottom + GAP : beside.top - GAP - height;
    this.element.style.translate = `${Math.round(Math.max(left, 0) + scrollX)}px ${Math.round(Math.max(top, 0) + scrollY)}px`;
  }

  hide() {
    this.box = null;
    this.element.hidden = true;
  }
}
