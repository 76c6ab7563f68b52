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
    const entries = legendOf(painters).map(({ meaning, color, outline }) =>
      element(
        'span',
        {},
        element('i', outline ? { class: outline } : { style: `background: ${color.fill}` }),
        meaning,
      ),
    );
    this.element.replaceChildren(...entries, ...remarks.map((remark) => element('span', {}, remark)));
  }
}
