// Makes the findings of the static page zoom to what they name.
import { KIND } from './profile.js';

/**
 * A finding that is spread thinly has no one box, so it shows its role, in colours that bring it out.
 * @param {import('./state.js').Store} store
 * @param {Finding} finding
 * @returns {Partial<import('./state.js').State>}
 */
function stateShowing({ profile, state }, { kind, measure, role, anchor, zoom }) {
  const ofRole = profile.manifest.headings.find(
    (heading) => heading.role === role && profile.face(heading.node).kind === KIND.role,
  );
  const node = zoom ?? ofRole?.node;
  return {
    tab: 'graph',
    measure,
    zoom: node ? String(node) : '',
    view: kind === 'tier' || state.view === 'both' ? 'both' : 'diff',
    color: kind === 'activity' && !anchor ? 'activity' : '',
    range: '',
    hidden: '',
    roles: true,
    reversed: false,
    focus: false,
  };
}

/**
 * @param {import('./state.js').Store} store
 * @param {() => void} goToGraph
 * @returns {HTMLElement[]} the findings, to click
 */
export function linkFindings(store, goToGraph) {
  const items = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('.findings li'))];
  items.forEach((item, index) => {
    Object.assign(item, { tabIndex: 0, role: 'link', title: 'Zoom to this finding' });
    item.addEventListener('keydown', (event) => event.key === 'Enter' && item.click());
    item.addEventListener('click', () => {
      store.change(stateShowing(store, store.profile.manifest.findings[index]));
      goToGraph();
    });
  });
  return items;
}
