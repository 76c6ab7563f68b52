// The way from the root to the zoom, a step for each chain of frames.
import { button, element } from './dom.js';
import { boxOf, continuesChain, extendChain } from './layout.js';

/** @typedef {import('./graph.js').Vertex} Vertex */

const MOST_STEPS = 40;

export class Breadcrumb {
  element = element('nav', { class: 'breadcrumb', 'aria-label': 'Zoom' });

  /** @type {Vertex | undefined} one step out */
  outer;
  /** @type {string[]} */
  labels = [];

  /** @param {(vertex: Vertex) => void} zoom */
  constructor(zoom) {
    this.zoom = zoom;
  }

  /**
   * @param {import('./scene.js').Scene} scene
   * @param {Vertex} top
   */
  show(scene, top) {
    /** @type {import('./layout.js').Box[]} */
    const steps = [];
    for (const vertex of top.parent?.path() ?? []) {
      const last = steps.at(-1);
      if (last && continuesChain(scene, last, vertex)) extendChain(scene, last, vertex);
      else steps.push(boxOf(vertex));
    }
    this.outer = steps.at(-1)?.named;
    steps.push(boxOf(top));
    const dropped = steps.splice(1, steps.length - MOST_STEPS);
    this.labels = steps.map(
      ({ named, frames }) =>
        scene.profile.shortLabel(named.parent ? named.nodes[0] : 0) + (frames > 1 ? ` +${frames - 1}` : ''),
    );
    const [root, ...others] = steps.map(({ named }, i) =>
      button(this.labels[i], scene.label(named), () => this.zoom(named)),
    );
    (others.at(-1) ?? root).ariaCurrent = 'location';
    const hadFocus = this.element.contains(document.activeElement);
    const trail = element('div', {}, dropped.length > 0 && '…', ...others);
    this.element.replaceChildren(root, trail);
    trail.scrollLeft = trail.scrollWidth;
    trail.classList.toggle('cut', trail.scrollLeft > 0);
    if (hadFocus) (others.at(-1) ?? root).focus();
  }
}
