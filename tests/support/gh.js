#!/usr/bin/env node
// Stands in for GitHub's `gh api`, as a workflow's token sees it. Comments are kept in the file FAKE_GITHUB.
import fs from 'node:fs';

const args = process.argv.slice(2);
const state = JSON.parse(fs.readFileSync(process.env.FAKE_GITHUB));
const method = args.includes('-X') ? args[args.indexOf('-X') + 1] : 'GET';
const address = args.find((arg) => arg.startsWith('repos/acme/shop/issues/'));
if (!address || (state.readOnly && method !== 'GET')) process.exit(1);

if (method === 'GET') {
  for (const comment of state.comments) console.log(JSON.stringify([comment])); // a page each
} else {
  const body = fs.readFileSync(0, 'utf8');
  if (method === 'POST') state.comments.push({ id: state.comments.length + 1, user: { login: 'github-actions[bot]' }, body });
  else state.comments.find(({ id }) => address.endsWith(`/comments/${id}`)).body = body;
  fs.writeFileSync(process.env.FAKE_GITHUB, JSON.stringify(state));
}
