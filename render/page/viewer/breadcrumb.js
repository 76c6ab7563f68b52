// The way from the root to the zoom, a step for each chain of frames.
import { button, element } from './dom.js';
import { boxOf, continuesChain, extendChain } from './layout.js';
import { KIND } from './profile.js';

/** @typedef {import('./graph.js').Vertex} Vertex */

const MOST_STEPS = 40;

export class Breadcrumb {
  element = element('nav', { class: 'breadcrumb', 'aria-label': 'Zoom' });

  /** @type {Vertex | undefined} one step out */
  outer;

  /** @param {(vertex: Vertex) => void} zoom */
  constructor(zoom) {
    this.zoom = zoom;
  }

  /**
   * @param {import('./scene.js').Scene} scene
   * @param {import('./layout.js').Box} base the box that the zoom starts at
   */
  show(scene, base) {
    /** @type {import('./layout.js').Box[]} */
    const steps = [];
    for (const vertex of base.first.parent?.path() ?? []) {
      const last = steps.at(-1);
      if (last && continuesChain(scene, last, vertex)) extendChain(scene, last, vertex);
      else steps.push(boxOf(vertex));
    }
    this.outer = steps.at(-1)?.first;
    steps.push(base);
    const dropped = steps.splice(1, steps.length - MOST_STEPS);
    const [root, ...others] = steps.map(({ first, named }) => {
      const { type, method } = scene.profile.nameParts(named.face.name);
      return button(named.face.kind === KIND.frame ? type + method : scene.label(named), scene.label(named), () =>
        this.zoom(first),
      );
    });
    (others.at(-1) ?? root).ariaCurrent = 'location';
    const hadFocus = this.element.contains(document.activeElement);
    const trail = element('div', {}, dropped.length > 0 && '…', ...others);
    this.element.replaceChildren(root, trail);
    trail.scrollLeft = trail.scrollWidth;
    trail.classList.toggle('cut', trail.scrollLeft > 0);
    if (hadFocus) (others.at(-1) ?? root).focus();
  }
}
