// The colours of a box, left to right, each with its words for the legend.
import { sumOf } from './counter.js';
import { MARK } from './marks.js';
import { AFTER, BEFORE, KIND, TRAIT } from './profile.js';
import { BOTH_SIDES } from './scene.js';

/** @typedef {import('./layout.js').Box} Box */
/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {{ color: Color, share: number, meaning: string }} Band */
/** @typedef {{ meaning: string, color?: Color }} LegendEntry without a colour, it is an outline */
/** @typedef {{ bands: Band[], outline?: 'new' | 'gone' }} Paint */

/**
 * @param {Color} color
 * @param {string} meaning empty for what the legend leaves out
 * @returns {Band}
 */
const band = (color, meaning, share = 1) => ({ color, meaning, share });

/**
 * Every band that a legend could list, in its order.
 * @param {Scene} scene
 */
function paletteOf({ theme, profile, graph, state }) {
  return {
    grew: band(theme.grew, 'the part that grew'),
    holdsGrowth: band(theme.holdsGrowth, 'holds growth'),
    shrank: band(theme.shrank, 'the part that shrank'),
    holdsShrinkage: band(theme.holdsShrinkage, 'holds shrinkage'),
    noise: band(theme.neutral, state.raw ? 'the same' : graph.measure.unmarked),
    types: profile.manifest.types.map((label, type) => band(theme.types[type], label)),
    activities: profile.manifest.activities.map((label, activity) => band(theme.activities[activity], label)),
    packages: graph.measure.packages.map((name, rank) => band(theme.categories[rank], name)),
    otherPackage: band(theme.types[profile.manifest.nativeType], 'other'),
    runnable: band(theme.runnable, 'runnable, but no CPU'),
    waiting: band(theme.waiting, 'waiting'),
    match: band(theme.highlight, 'matches the search'),
  };
}

/**
 * @param {Band} whole
 * @param {number} share
 */
const part = (whole, share) => band(whole.color, whole.meaning, share);

export class Painter {
  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.palette = paletteOf(scene);
    /** @type {Map<import('./layout.js').Place, Paint>} */
    this.painted = new Map();
    /** @type {Set<string>} the meanings of the bands and outlines so far */
    this.used = new Set();
  }

  /**
   * @param {Box} box
   * @returns {Paint}
   */
  change({ first }) {
    const { palette } = this;
    const mark = this.scene.mark(first);
    if (!mark) return { bands: [palette.noise] };
    const changed =
      Math.abs(mark) === MARK.beyondNoise ? Math.abs(first.weights[AFTER] - first.weights[BEFORE]) / first.size : 0;
    const [holds, strong] = mark > 0 ? [palette.holdsGrowth, palette.grew] : [palette.holdsShrinkage, palette.shrank];
    return {
      bands: [part(holds, 1 - changed), part(strong, changed)],
      outline: changed < 1 ? undefined : mark > 0 ? 'new' : 'gone',
    };
  }

  /**
   * @param {Box} box
   * @param {number} side
   */
  types(box, side) {
    const { graph, profile, theme } = this.scene;
    const weights = profile.manifest.types.map(() => 0);
    graph.addTypes(weights, box.named, side);
    if (!sumOf(weights)) graph.addTypes(weights, box.first, side);
    // A type that is a sliver of a box would only be a stray line.
    const least = 0.04 * sumOf(weights);
    const shown = sumOf(weights.filter((weight) => weight >= least));
    const flame = band(theme.flames[profile.traits[box.named.face.name] >> TRAIT.colorShift], '');
    return weights.map((weight, type) => {
      const isUntyped = type === profile.manifest.nativeType && !profile.manifest.jvm;
      return part(isUntyped ? flame : this.palette.types[type], weight >= least ? weight / shown : 0);
    });
  }

  /**
   * @param {Box} box
   * @param {number} side
   */
  frame(box, side) {
    const { palette, scene } = this;
    let bands;
    if (scene.state.color === 'package') {
      const { group } = scene.profile.nameParts(box.named.face.name);
      bands = [palette.packages.find(({ meaning }) => meaning === group) ?? palette.otherPackage];
    } else {
      bands = scene.state.color === 'activity' ? [palette.activities[box.last.face.activity]] : this.types(box, side);
    }
    if (scene.graph.measure.key !== 'wall') return bands;
    const { ran, runnable, waited } = scene.graph.wallSplit(box.first, side);
    const all = ran + runnable + waited;
    return [
      ...bands.map((each) => part(each, (each.share * ran) / all)),
      part(palette.runnable, runnable / all),
      part(palette.waiting, waited / all),
    ];
  }

  /**
   * @param {import('./layout.js').Place} place
   * @returns {Paint}
   */
  choose({ box, panel }) {
    const { scene } = this;
    const { face, nodes, weights } = box.first;
    if (scene.matches(box.named)) return { bands: [this.palette.match] };
    if (face.kind === KIND.role)
      return { bands: [band(scene.theme.roles[scene.profile.headings.get(nodes[0])?.role ?? 0], '')] };
    if (scene.state.color === 'change') return this.change(box);
    if (face.kind !== KIND.frame) return { bands: [band(scene.theme.thread, '')] };
    return { bands: this.frame(box, panel !== BOTH_SIDES ? panel : weights[AFTER] ? AFTER : BEFORE) };
  }

  /** @param {import('./layout.js').Place} place */
  paint(place) {
    let paint = this.painted.get(place);
    if (!paint) {
      paint = this.choose(place);
      paint.bands = paint.bands.filter(({ share }) => share > 0.005);
      for (const { meaning } of paint.bands) this.used.add(meaning);
      this.used.add(paint.outline ?? '');
      this.painted.set(place, paint);
    }
    return paint;
  }
}

/**
 * The colours that some painters have used, and no others.
 * @param {Painter[]} painters
 * @returns {LegendEntry[]}
 */
export function legendOf(painters) {
  const unlisted = new Set(painters.flatMap(({ used }) => [...used]));
  const entries = [...Object.values(painters[0]?.palette ?? {}).flat(), { meaning: 'new' }, { meaning: 'gone' }];
  return entries.filter(({ meaning }) => unlisted.delete(meaning));
}
