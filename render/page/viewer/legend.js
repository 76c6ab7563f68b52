// What the colours in view mean.
import { element } from './dom.js';
import { legendOf } from './paint.js';

export class Legend {
  element = element('div', { class: 'legend' });

  /**
   * @param {import('./paint.js').Painter[]} painters
   * @param {string[]} remarks
   */
  show(painters, remarks = []) {
    const entries = legendOf(painters).map(({ meaning, color }) =>
      element('span', {}, element('i', color ? { style: `background: ${color.fill}` } : { class: meaning }), meaning),
    );
    this.element.replaceChildren(...entries, ...remarks.map((remark) => element('span', {}, remark)));
  }
}
