// The colours of a box, left to right, each with its words for the legend.
import { sumOf } from './counter.js';
import { MARK } from './marks.js';
import { AFTER, BEFORE, KIND, TRAIT } from './profile.js';
import { BOTH_SIDES } from './scene.js';

/** @typedef {import('./layout.js').Box} Box */
/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {Swatch & { share: number }} Band */
/** @typedef {{ bands: Band[], outline?: Swatch }} Paint */

/**
 * @param {Swatch} swatch
 * @returns {Band}
 */
const band = ({ color, meaning }, share = 1) => ({ color, meaning, share });

/** @param {Color} color */
const unlisted = (color) => ({ color, meaning: '' });

/**
 * The theme's palette, with the words that depend on the measure.
 * @param {Scene} scene
 * @returns {Palette}
 */
const paletteOf = ({ theme: { palette }, graph: { measure }, state }) => ({
  ...palette,
  noise: state.raw ? palette.noise : { ...palette.noise, meaning: measure.unmarked },
  packages: measure.packages.map((meaning, rank) => ({ ...palette.packages[rank], meaning })),
});

/**
 * The share of a box that is drawn in the strong colour of its mark.
 * @param {number[]} weights by side
 * @param {number} mark
 */
export const changedShare = ([before, after], mark) =>
  Math.abs(mark) === MARK.beyondNoise ? Math.abs(after - before) / Math.max(before, after) : 0;

/**
 * Zero for the frame types that have too little of the total.
 * @param {number[]} weights by type
 * @param {Rules} rules
 */
export function withoutSlivers(weights, { leastTypeShare }) {
  const least = leastTypeShare * sumOf(weights);
  return weights.map((weight) => (weight < least ? 0 : weight));
}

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
    if (!mark) return { bands: [band(palette.noise)] };
    const changed = changedShare(first.weights, mark);
    const [holds, strong] = mark > 0 ? [palette.holdsGrowth, palette.grew] : [palette.holdsShrinkage, palette.shrank];
    return {
      bands: [band(holds, 1 - changed), band(strong, changed)],
      outline: changed < 1 ? undefined : mark > 0 ? palette.new : palette.gone,
    };
  }

  /**
   * @param {Box} box
   * @param {number} side
   */
  types(box, side) {
    const { graph, profile } = this.scene;
    const weights = profile.manifest.types.map(() => 0);
    graph.addTypes(weights, box.named, side);
    if (!sumOf(weights)) graph.addTypes(weights, box.first, side);
    const kept = withoutSlivers(weights, profile.manifest.rules);
    const shown = sumOf(kept);
    return kept.map((weight, type) => this.typeBand(box, type, weight / shown));
  }

  /**
   * @param {Box} box
   * @param {number} type
   * @param {number} share
   */
  typeBand(box, type, share) {
    const { profile, theme } = this.scene;
    const isUntyped = type === profile.manifest.nativeType && !profile.manifest.jvm;
    const flame = theme.flames[profile.traits[box.named.face.name] >> TRAIT.colorShift];
    return band(isUntyped ? unlisted(flame) : this.palette.types[type], share);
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
      bands = [band(palette.packages.find(({ meaning }) => meaning === group) ?? palette.otherPackage)];
    } else {
      bands =
        scene.state.color === 'activity' ? [band(palette.activities[box.last.face.activity])] : this.types(box, side);
    }
    const { parts } = scene.graph.measure;
    if (!parts.length) return bands;
    const spent = scene.graph.timeSpent(box.first, side);
    const all = sumOf(spent);
    return parts.flatMap(({ swatch }, i) =>
      i ? band(palette[swatch], spent[i] / all) : bands.map((each) => band(each, (each.share * spent[i]) / all)),
    );
  }

  /**
   * @param {import('./layout.js').Place} place
   * @returns {Paint}
   */
  choose({ box, panel }) {
    const { scene } = this;
    const { face, nodes, weights } = box.first;
    if (scene.matches(box.named)) return { bands: [band(this.palette.match)] };
    if (box.types) return { bands: box.types.map(({ type, share }) => this.typeBand(box, type, share)) };
    if (face.kind === KIND.role)
      return { bands: [band(unlisted(scene.theme.roles[scene.profile.headings.get(nodes[0])?.role ?? 0]))] };
    if (scene.state.color === 'change') return this.change(box);
    if (face.kind !== KIND.frame) return { bands: [band(this.palette.thread)] };
    return { bands: this.frame(box, panel !== BOTH_SIDES ? panel : weights[AFTER] ? AFTER : BEFORE) };
  }

  /** @param {import('./layout.js').Place} place */
  paint(place) {
    let paint = this.painted.get(place);
    if (!paint) {
      paint = this.choose(place);
      const least = place.box.types ? 0 : this.scene.profile.manifest.rules.leastBandShare;
      paint.bands = paint.bands.filter(({ share }) => share > least);
      for (const { meaning } of paint.bands) this.used.add(meaning);
      if (paint.outline) this.used.add(paint.outline.meaning);
      this.painted.set(place, paint);
    }
    return paint;
  }
}

/**
 * The colours that some painters have used, and no others.
 * @param {Painter[]} painters
 * @returns {Swatch[]}
 */
export function legendOf(painters) {
  const used = new Set(painters.flatMap((painter) => [...painter.used]));
  return Object.values(painters[0]?.palette ?? {})
    .flat()
    .filter(({ meaning }) => meaning && used.delete(meaning));
}
