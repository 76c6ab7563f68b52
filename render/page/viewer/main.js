// Replaces the still graph with the explorer.
import { readBlocks } from './blocks.js';
import { Explorer } from './explorer.js';
import { Profile } from './profile.js';

const explorer = new Explorer(new Profile(await readBlocks()));
document.body.classList.add('exploring');
explorer.show();
// A link to a view is about that view, which on a small screen is far below the answer.
if (location.hash.length > 1) explorer.element.scrollIntoView({ block: 'nearest' });
