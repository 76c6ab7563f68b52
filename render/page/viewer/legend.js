// What the colours in view mean.
import { element } from './dom.js';

export class Legend {
  element = element('div', { class: 'legend' });

  /**
   * @param {Swatch[]} swatches
   * @param {string[]} remarks
   */
  show(swatches, remarks = []) {
    const entries = swatches.map(({ meaning, color, outline }) =>
      element('span', {}, element('i', outline ? { class: outline } : { style: `background: ${color.fill}` }), meaning),
    );
    this.element.replaceChildren(...entries, ...remarks.map((remark) => element('span', {}, remark)));
  }
}
