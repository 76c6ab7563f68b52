// The sortable table of methods.
import { sumOf } from './counter.js';
import { button, element } from './dom.js';
import { changeOf, percent, shares, shortAmount, signedChange } from './figures.js';
import { Legend } from './legend.js';
import { MARK } from './marks.js';
import { Memo } from './memo.js';
import { listMethods } from './methods.js';
import { legendOf, Painter } from './paint.js';
import { SIDE_NAMES } from './scene.js';

/** @typedef {import('./methods.js').Method} Method */
/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {{ key: string, label: string, order: (method: Method) => number | string, cell: (method: Method) => Node | string }} TableColumn */

const ROWS_AT_A_TIME = 100;

/**
 * @param {Scene} scene
 * @param {'self' | 'total'} field
 * @returns {TableColumn[]}
 */
function weightColumns({ sides, unit, graph }, field) {
  const bySide = sides.map((side) => ({
    key: sides.length > 1 ? `${field}-${SIDE_NAMES[side]}` : field,
    label: sides.length > 1 ? `${field} ${SIDE_NAMES[side]}` : field,
    order: (/** @type {Method} */ method) => method[field][side],
    cell: (/** @type {Method} */ method) => shortAmount(method[field][side], unit),
  }));
  if (sides.length === 1) {
    const { order } = bySide[0];
    return [
      ...bySide,
      {
        key: `${field}-share`,
        label: `${field} share`,
        order,
        cell: (method) => percent(order(method), graph.root.weights[sides[0]]),
      },
    ];
  }
  const cell = (/** @type {Method} */ method) => {
    const change = changeOf(method[field]);
    const isBeyondNoise = change && method.strongestMarks[Number(change < 0)] === MARK.beyondNoise;
    return element(
      'span',
      { class: !isBeyondNoise ? '' : change > 0 ? 'grew' : 'shrank' },
      signedChange(method[field], unit),
    );
  };
  return [
    ...bySide,
    { key: `${field}-change`, label: `${field} change`, order: (method) => changeOf(method[field]), cell },
  ];
}

/**
 * For each side, how much of the method's self weight was interpreted, which is the first tier, and a bar of them all.
 * @param {Painter} painter learns which colours the legend needs
 * @returns {TableColumn}
 */
function tierColumn({ scene: { sides, profile, theme, unit }, used }) {
  const line = (/** @type {number[]} */ tiers) => {
    const words = shares(profile.manifest.tiers, tiers, sumOf(tiers));
    const parts = tiers.map((weight, tier) => {
      const { color, meaning } = theme.palette.types[tier];
      if (weight > 0) used.add(meaning);
      return weight > 0 && element('i', { style: `flex: ${(100 * weight) / sumOf(tiers)}; background: ${color.fill}` });
    });
    const bar = element('div', { class: 'tiers', role: 'img', title: words, 'aria-label': words }, ...parts);
    return element('div', {}, element('span', {}, words ? shortAmount(tiers[0], unit) : '\u00a0'), bar);
  };
  return {
    key: 'tiers',
    label: 'self interpreted',
    order: ({ tiers }) => Math.max(...sides.map((side) => tiers[side][0])),
    cell: ({ tiers }) => element('div', {}, ...sides.map((side) => line(tiers[side]))),
  };
}

export class MethodTable {
  element = element('div', { class: 'method-table' });
  /** @type {Memo<Method[]>} */
  methods = new Memo();
  /** @type {Memo<Method[]>} */
  listed = new Memo();
  /** @type {Map<number, HTMLElement>} by name */
  rows = new Map();
  legend = new Legend();

  /**
   * @param {import('./state.js').Store} store
   * @param {() => void} open shows the selected method in the graph
   */
  constructor(store, open) {
    this.store = store;
    this.element.addEventListener(
      'dblclick',
      ({ target }) => /** @type {Element} */ (target).closest('tbody') && open(),
    );
    this.element.addEventListener('keydown', (event) => {
      const row = /** @type {Element} */ (event.target).closest('tbody tr');
      const next = { ArrowUp: row?.previousElementSibling, ArrowDown: row?.nextElementSibling }[
        event.key
      ]?.querySelector('button');
      if (!next) return;
      event.preventDefault();
      next.focus();
      next.click();
    });
  }

  /**
   * @param {Painter} painter
   * @returns {TableColumn[]}
   */
  columnsOf(painter) {
    const { scene } = painter;
    const { profile } = scene;
    const cell = (/** @type {Method} */ { name }) => {
      const { type, method, signature } = profile.nameParts(name);
      const short = type + method + signature;
      const made = element('button', { type: 'button', title: profile.names[name] }, short);
      made.append(
        ' ',
        element('span', { class: 'muted' }, profile.names[name].slice(0, -short.length).replace(/\.$/, '')),
      );
      return made;
    };
    const names = {
      key: 'name',
      label: profile.manifest.jvm ? 'method' : 'frame',
      order: (/** @type {Method} */ { name }) => profile.names[name],
      cell,
    };
    return [
      names,
      ...weightColumns(scene, 'self'),
      ...weightColumns(scene, 'total'),
      ...(profile.manifest.jvm ? [tierColumn(painter)] : []),
    ];
  }

  /**
   * @param {Scene} scene
   * @param {Method[]} methods
   * @param {TableColumn[]} columns
   * @param {HTMLElement} body
   */
  addRows(scene, methods, columns, body) {
    for (const method of methods.slice(this.rows.size, this.rows.size + ROWS_AT_A_TIME)) {
      const row = element('tr', {}, ...columns.map(({ key, cell }) => element('td', { class: key }, cell(method))));
      row.addEventListener('click', () => this.store.change({ method: scene.profile.names[method.name] }));
      this.rows.set(method.name, row);
      body.append(row);
    }
  }

  /**
   * @param {Scene} scene
   * @param {Method[]} all
   */
  rebuild(scene, all) {
    const { graph, sides, search, state } = scene;
    const painter = new Painter(scene);
    const columns = this.columnsOf(painter);
    const asked = columns.find(({ key }) => key === state.sort.replace(/^-/, ''));
    const sorted = asked ?? columns[sides.length > 1 ? 3 : 1];
    const hasShrunk = sides.length > 1 && changeOf(graph.root.weights) < 0;
    const direction = (asked ? state.sort.startsWith('-') : !hasShrunk) ? -1 : 1;
    const methods = all
      .filter(({ name, total }) => sides.some((side) => total[side] > 0) && (!search || search.matched.names[name]))
      .map((method) => ({ method, order: sorted.order(method), size: sumOf(method.total) }))
      .sort((a, b) => direction * (Number(a.order > b.order) - Number(a.order < b.order)) || b.size - a.size)
      .map(({ method }) => method);

    const headings = columns.map((column) => {
      const descends = column === sorted ? direction > 0 : column.key !== 'name';
      const sort = button(column.label, `Sort by ${column.label}`, () => {
        this.store.change({ sort: (descends ? '-' : '') + column.key });
        /** @type {HTMLElement} */ (this.element.querySelector('[aria-sort] button')).focus();
      });
      return element(
        'th',
        { class: column.key, ...(column === sorted && { 'aria-sort': direction > 0 ? 'ascending' : 'descending' }) },
        sort,
      );
    });
    const body = element('tbody');
    const more = button('', '', () => {
      this.addRows(scene, methods, columns, body);
      this.legend.show(legendOf([painter]));
      more.textContent = `Show more of ${methods.length.toLocaleString('en')}`;
      more.hidden = this.rows.size === methods.length;
    });
    this.rows.clear();
    more.click();
    const table = element('table', {}, element('thead', {}, element('tr', {}, ...headings)), body);
    this.element.replaceChildren(table, methods.length ? more : element('p', { class: 'muted' }, 'No match'));
    this.element.scrollTop = 0;
    return methods;
  }

  /**
   * @param {Scene} scene
   * @param {Uint8Array | null} inside by node: whether it is in the zoom
   * @returns {number | undefined} the selected name: the state's, or else the first row's
   */
  show(scene, inside) {
    const { graph, state, theme, search, profile } = scene;
    const all = this.methods.get([graph, search?.matched.isActivity && search], () => listMethods(scene, inside));
    const methods = this.listed.get([graph, state.view, state.sort, theme, search], () => this.rebuild(scene, all));
    const asked = profile.names.indexOf(state.method);
    const selected = all.some(({ name, total }) => name === asked && sumOf(total)) ? asked : methods[0]?.name;
    // Tab stops at one row, and the arrows go on from there.
    const tabStop = this.rows.has(selected) ? selected : methods[0]?.name;
    for (const [name, row] of this.rows) {
      row.ariaCurrent = String(name === selected);
      row.querySelector('button')?.setAttribute('tabindex', name === tabStop ? '0' : '-1');
    }
    return selected;
  }
}
