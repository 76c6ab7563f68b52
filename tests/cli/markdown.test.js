import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';

import { data, file, folder, output, run, sample } from '../support/jflame.js';

const toHtml = (input) => execFileSync('cmark-gfm', ['--unsafe', '-e', 'table', '-e', 'autolink', '-e', 'strikethrough'], { input, encoding: 'utf8' });
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;');
const planted = ['diff', sample('spring/2cpu'), sample('spring/slow-bean')];

test('it opens with the marker and holds the whole answer without a picture', () => {
  const markdown = output('md', planted);
  assert.ok(markdown.startsWith('<!-- jflame -->\n'));
  assert.match(toHtml(markdown), /<h3>Slower[^]*<code>com\.example\.orders\.PriceCache\.preload<[^]*by role[^]*by Java tier[^]*G1[^]*<details>[^]*JIT takes/);
  assert.doesNotMatch(markdown, /!\[/);
});

test('it links the PNG of the same command, or the given address', () => {
  const cwd = folder({ 'text/keep': '', 'my pictures/keep': '' });
  run([...planted, '-o', 'text/a.md', '-o', 'my pictures/a#1.png'], { cwd });
  assert.match(toHtml(fs.readFileSync(`${cwd}/text/a.md`)), /<img src="\.\.\/my%20pictures\/a%231\.png"/);
  assert.match(toHtml(output('md', [...planted, '--image-url', 'https://ci.example/a (1).png?x=1'])), /<img src="https:\/\/ci\.example\/a%20%281%29\.png\?x=1"/);
});

test('names and labels stay text', () => {
  const [line] = fs.readFileSync(data('inputs/hostile-names.collapsed'), 'utf8').split(/ \d+\n/);
  const hostile = line.replace('_[j]', '').split(';').slice(1);
  const more = ['a\\|b', '[x](http://evil.example)', '``x`', 'www.evil.example', ':smile: #12 me@evil.example', '~~x~~ $a$ <!-- &lt'];
  for (const name of [...hostile, ...more]) {
    const html = toHtml(output('md', ['diff', file('root;base 500\n'), file(`root;base 500\nroot;${name} 900\n`), '--label', name, '--label', '**b**', '--fail-over', '999%']));
    assert.ok(html.includes(`<code>${escaped(name)}</code>`), `${name} in ${html}`);
    assert.doesNotMatch(html.replace(/<code>.*?<\/code>/g, '').replace('<!-- jflame -->', ''), /<(?!\/?(h3|p|ul|li|table|thead|tbody|tr|th|td|strong|br|sub|details|summary)\b)|@|#\d|:smile:|\$/, name);
    assert.equal(html.match(/<tr>[^]*?<\/tr>/g)[1].match(/<td/g).length, 4);
    assert.match(html.match(/<tr>[^]*?<\/tr>/g)[1], /0 → 900 samples/);
  }
});

test('it stays under 60,000 characters', () => {
  const long = (i) => `${'`|'.repeat(3000)} ${'`'.repeat(300)} ${i}x`;
  const after = Array.from({ length: 20 }, (_, i) => `${long(-i)};${long(i)};${long(i + 50)} 5000\n`).join('');
  const limits = Array.from({ length: 100 }, (_, i) => ['--fail-over', `${long(i)}=${2 ** 40}%`]).flat();
  const result = run(['diff', file('a;b 5000\n'), file(`a;b 5000\n${after}`), '--label', long(1), '--label', long(2), ...limits, '-o', '-', '--format', 'md']);
  assert.match(result.stdout, /### Slower/);
  assert.ok(result.stdout.length < 60000, String(result.stdout.length));
});

test("a sentence's punctuation stays outside a name's code", () => {
  const markdown = output('md', ['diff', file('root;base 500\n'), file('root;base 500\nroot;Shop$Db.migrate 900\n'), '--fail-over', '999%', '--label', 'a$1', '--label', 'b$2']);
  assert.match(markdown, /`Shop\$Db\.migrate`/);
  assert.doesNotMatch(markdown, /\w[,;.]` /);
});
