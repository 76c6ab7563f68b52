// Geometry, read from the SVG, which is the same list of shapes as the PNG.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { inflateSync } from 'node:zlib';

import { assertNear, data, file, filesIn, folder, isStatic, json, output, refusal, sample, sum, textOf } from '../support/jflame.js';
import { seeded } from '../support/random.js';

const attributesOf = (tag) => Object.fromEntries([...tag.matchAll(/([\w-]+)="([^"]*)"/g)].map(([, name, value]) => [name, Number.isNaN(Number(value)) ? value : Number(value)]));
const rectsOf = (svg) => [...svg.matchAll(/<rect x[^>]*>/g)].map(([tag]) => attributesOf(tag));
const textsOf = (svg) => [...svg.matchAll(/(<text [^>]*>)([^<]*)/g)].map(([, tag, text]) => {
  const { x, y, textLength, 'font-size': size } = attributesOf(tag);
  return { text, x, y: y - 0.75 * size, width: textLength, height: 0.95 * size };
});

function draw(args) {
  const svg = output('svg', args);
  const boxes = [...svg.matchAll(/<g><title>([^<]*)<\/title>(.*?)<\/g>/g)].map(([, title, body]) =>
    ({ ...rectsOf(body)[0], title, name: title.split('\n')[0], rects: rectsOf(body), texts: textsOf(body) }));
  return { svg, ...attributesOf(svg.slice(0, svg.indexOf('>'))), boxes, texts: textsOf(svg), box: (name) => boxes.find((box) => box.name.endsWith(name)) };
}

const overlap = (a, b) => Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 0.05 && Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 0.05;
const inside = (a, b) => a.x >= b.x - 0.05 && a.x + a.width <= b.x + b.width + 0.05 && a.y >= b.y - 0.05 && a.y + a.height <= b.y + b.height + 0.05;

function assertTidy(picture) {
  const page = { x: 0, y: 0, width: picture.width, height: picture.height };
  for (const things of [picture.texts, picture.boxes]) {
    things.forEach((thing, i) => {
      assert.ok(inside(thing, page), JSON.stringify(thing));
      assert.equal(things.slice(0, i).find((other) => overlap(thing, other)), undefined, JSON.stringify(thing));
    });
  }
  for (const box of picture.boxes) for (const text of box.texts) assert.ok(inside(text, box), `${text.text} overflows ${box.name}`);
}

const spring = (side) => sample(`spring/${side}`);
const sides = [...filesIn(sample('spring')), ...filesIn(sample('warmup')), data('wiremock/2cpu'), ...filesIn(data('collectors')), ...filesIn(data('styles'))];
const comparisons = [...filesIn(sample('spring')).map((side) => [spring('2cpu'), side]), [sample('warmup/warmup-0'), sample('warmup/warmup-5000')]];

test('default pictures fit a pull request, and nothing in them overflows or overlaps', () => {
  const commands = [...sides.map((side) => ['render', side]), ...comparisons.flatMap((pair) => [['diff', ...pair], ['diff', ...pair, '--view', 'side-by-side']])];
  for (const args of commands) {
    const picture = draw(args);
    const png = output('png', args, { encoding: 'buffer' });
    assert.deepEqual([picture.width, png.readUInt32BE(16), png.readUInt32BE(20)], [830, 1660, 2 * picture.height]);
    assert.ok(picture.height <= 900 && png.length < 400_000 && picture.svg.length < 400_000, args.join(' '));
    assertTidy(picture);
  }
});

test('every option keeps the picture tidy', () => {
  for (const options of [['--inverted'], ['--reverse'], ['--width', '400'], ['--width', '1600'], ['--color', 'package'], ['--color', 'activity'], ['--theme', 'dark'], ['--minwidth', '0.5%'], ['--threads', 'none'], ['--title', 'W'.repeat(300), '--subtitle', 'x '.repeat(300)]])
    assertTidy(draw(['diff', spring('2cpu'), spring('slow-bean'), ...options]));
});

test('every colour of a box is in a legend', () => {
  for (const args of [['render', spring('1cpu'), '--interval', '10ms'], ['diff', spring('2cpu'), spring('slow-bean')], ['render', spring('2cpu'), '--color', 'activity'], ['render', spring('2cpu'), '--color', 'package']]) {
    const { svg, boxes } = draw(args);
    const swatches = new Set(rectsOf(svg).filter(({ width, height }) => width === 10 && height === 10).map(({ fill }) => fill));
    for (const box of boxes) assert.ok(swatches.has(box.fill) || box.fill === 'none', `${box.name}: ${box.fill}`);
  }
});

test('widths are in proportion to weights, however large', () => {
  const { box } = draw(['render', data('inputs/huge-counts.collapsed')]);
  assertNear((box('b').width + 1) / (box('c').width + 1), 3, 0.01);
});

test('one method is one box, split by its types in four colours', () => {
  const { boxes } = draw(['render', data('inputs/one-method-four-tiers.collapsed')]);
  assert.deepEqual(boxes.filter(({ name }) => name.endsWith('price')).map(({ rects }) => new Set(rects.map(({ fill }) => fill)).size), [4]);
});

const flameFills = (picture) => new Set(picture.boxes.filter(({ name }) => name.includes('.') && !/\d\.\d/.test(name)).flatMap(({ rects }) => rects.map(({ fill }) => fill)));

test('noise has one colour, unless --raw is given', () => {
  const pair = ['diff', spring('2cpu/cpu-1.collapsed.zst'), spring('2cpu/cpu-2.collapsed.zst')];
  assert.equal(flameFills(draw(pair)).size, 1);
  assert.ok(flameFills(draw([...pair, '--raw'])).size >= 4);
});

test('a finding has a wide box, a marker and its full name; new and gone differ without colour', () => {
  const [added, removed] = [draw(['diff', spring('2cpu'), spring('slow-bean')]), draw(['diff', spring('slow-bean'), spring('2cpu')])];
  for (const [picture, dashes] of [[added, undefined], [removed, 3]]) {
    const box = picture.box('PriceCache.preload');
    assert.ok(box.width > 80);
    assert.equal(box.rects.find(({ stroke }) => stroke)['stroke-dasharray'], dashes);
    assert.equal(picture.texts.filter(({ text }) => text === '1').length, 2);
    assert.ok(picture.texts.some(({ text }) => text === 'com.example.orders.PriceCache.preload'));
  }
});

const starts = (name) => ['diff', data(`path/${name}/before`), data(`path/${name}/after`)];
const cpus = ['diff', data('jfr/async-cpu-wall-2cpu.jfr.zst'), data('jfr/async-cpu-wall-1cpu.jfr.zst')];
const crowded = [cpus, [...cpus, '--from', '0'], [cpus[0], cpus[1], '--vs', cpus[2], data('pod'), '--title', 'Title', '--subtitle', 'Subtitle']];

test('a deep graph has half of the picture, whatever else there is to say, and the title is whole', () => {
  for (const args of crowded) {
    const picture = draw(args);
    const top = Math.min(...picture.boxes.filter(({ title }) => title.includes('→')).map(({ y }) => y));
    const legend = picture.texts.find(({ text }) => text.startsWith('width: '));
    assert.ok(legend.y + legend.height - top >= picture.height / 2 && picture.height <= 900, args.join(' '));
    assertTidy(picture);
  }
  const narrow = [...cpus, '--width', '400'];
  assert.ok(draw(narrow).texts.sort((a, b) => a.y - b.y).map(({ text }) => text).join(' ').startsWith(json(narrow).headline));
});

test('every finding has a marker, on its box or on a bar', () => {
  for (const args of [starts('future-with-decoy'), starts('cpu-quota'), cpus]) {
    const { svg } = draw(args);
    json(args).findings.slice(0, 4).forEach((_, i) => assert.equal(svg.split(`font-weight="bold" xml:space="preserve">${i + 1}<`).length - 1, 2));
  }
});

test("however deep a finding lies, a box is as wide as its label's time, and the rest of the graph stays", () => {
  const level = (depth) => Array.from({ length: depth + 1 }, (_, i) => `step${i}x`).join(';');
  const base = `${Array.from({ length: 40 }, (_, depth) => `${level(depth)};side${depth}x ${Math.round(9000 * 0.97 ** depth)}\n`).join('')}other;callee 40000\n`;
  const { boxes, box } = draw(['diff', file(base), file(`${base}${level(39)};culprit 9000\n`)]);
  assert.ok(box('culprit') && box('side0x') && box('callee'));
  const weightOf = ({ title }) => Number(/→ ([\d,]+)/.exec(title)[1].replaceAll(',', ''));
  const scale = (box('callee').width + 1) / 40000;
  for (const each of boxes.filter(({ name }) => name.startsWith('step'))) assert.ok(scale * weightOf(each) >= 0.84 * each.width, each.title);
});

test('--view timeline draws the lanes, Ready, the phases and the path in order of time', () => {
  const args = [...starts('future-with-decoy'), '--view', 'timeline'];
  const { texts, boxes } = draw(args);
  const xOf = (label) => texts.find(({ text }) => text === label).x;
  for (const [label, count] of [['main', 2], ['pool-1-thread-1', 2], ['Finalizer', 0]]) assert.equal(texts.filter(({ text }) => text === label).length, count);
  assert.equal(texts.filter(({ text }) => text.startsWith('Ready at')).length, 2);
  const sleeps = boxes.filter(({ name }) => name.endsWith('retryBackoff'));
  assert.equal(sleeps.length, 2);
  for (const { x, width } of sleeps) {
    assertNear(width / (xOf('1 s') - xOf('0 s')), 0.8, 0.03);
    assert.ok(x > boxes.findLast(({ name }) => name.endsWith('decodeAll')).x);
  }
  for (const each of [args, [...args, '--width', '400', '--theme', 'dark'], [...cpus, '--view', 'timeline'], ['render', data('jfr/jdk17-2cpu.jfr.zst'), '--view', 'timeline']]) {
    const picture = draw(each);
    assertTidy(picture);
    assert.ok(picture.height <= 900);
    assert.equal(output('png', each, { encoding: 'buffer' }).readUInt32BE(20), 2 * picture.height);
  }
  assert.match(refusal(['render', spring('2cpu'), '--view', 'timeline']), /do not say when/);
});

test("in the timeline each finding has a lane that shows when it ran, and no phase covers another", () => {
  const { svg, texts } = draw([...starts('future-with-decoy'), '--view', 'timeline']);
  const xOf = (label) => texts.find(({ text }) => text === label).x;
  const secondsIn = (lane) => sum([...lane.matchAll(/<rect [^>]*width="([\d.]+)" height="([\d.]+)"[^>]*fill="#f2786b"/g)].map(([, width, height]) => width * height / 10)) / (xOf('1 s') - xOf('0 s'));
  const [sleep, background] = svg.split('>finding<').slice(1).map((rest) => secondsIn(rest.split('<text')[0]));
  assertNear(sleep, 0.8, 0.03);
  assertNear(background, 0.33, 0.08);
  const { boxes } = draw([...starts('cpu-quota'), '--view', 'timeline']);
  for (const box of boxes) assert.ok(!boxes.some((other) => other !== box && other.y === box.y && other.x < box.x && box.x + box.width / 2 < other.x + other.width), box.name);
});

test('the path to a finding survives any depth of branching', () => {
  const level = (depth) => Array.from({ length: depth + 1 }, (_, i) => `step${i}x`).join(';');
  const base = Array.from({ length: 60 }, (_, depth) => `${level(depth)};side${depth}x ${depth ? 300 : 1}\n`).join('') + Array.from({ length: 20 }, (_, i) => `tail${i}x 1\n`).join('');
  const picture = draw(['diff', file(base), file(`${base}${level(59)};culprit 900\n`)]);
  assert.ok(picture.box('culprit') && picture.height <= 900);
  assertTidy(picture);
});

test('a chain folds into one box, named after its most telling frame; --full shows every frame', () => {
  const chain = ['java/lang/Thread.run', 'com/acme/Prices.reload', ...Array.from({ length: 38 }, (_, i) => `com/acme/Prices.lambda$reload$${i}`)];
  const input = file(`${chain.map((name) => `${name}_[0]`).join(';')} 5\n`);
  assert.deepEqual(draw(['render', input]).box('Prices.reload').texts.map(({ text }) => text), ['com.acme.Prices.reload', '+39']);
  assert.equal(draw(['render', input, '--full']).boxes.filter(({ name }) => /^(com|java)\./.test(name)).length, 40);
});

test('a label gives up its package, then its signature, then words', () => {
  const name = 'org/springframework/context/annotation/ConfigurationClassPostProcessor.processConfigBeanDefinitions(Lorg/springframework/Registry|)V_[0]';
  const labelAt = (percent) => draw(['render', file(`${name} ${percent}\nother ${100 - percent}\n`)]).box(')V').texts.sort((a, b) => a.y - b.y).map(({ text }) => text).join(' ');
  assert.match(labelAt(99), /^org\.springframework.*\)V$/);
  assert.match(labelAt(70), /^ConfigurationClassPostProcessor\.processConfigBeanDefinitions\(/);
  assert.equal(labelAt(50), 'ConfigurationClassPostProcessor.processConfigBeanDefinitions');
  assert.equal(labelAt(25), 'ConfigurationClassPostProcessor processConfigBeanDefinitions');
  assert.equal(labelAt(12), '…PostProcessor processConfig…');
});

test('side by side, both sides have one scale and one order', () => {
  const { boxes } = draw(['diff', file('r;a 600\nr;b 200\n'), file('r;b 300\nr;a 100\n'), '--view', 'side-by-side']);
  const leaves = boxes.filter(({ name }) => name === 'a' || name === 'b').sort((left, right) => left.x - right.x);
  assert.deepEqual(leaves.map(({ name }) => name), ['a', 'b', 'a', 'b']);
  [600, 200, 100, 300].forEach((weight, i) => assertNear((leaves[i].width + 1) / weight, (leaves[0].width + 1) / 600, 0.001));
});

test('cpu with wall splits a box into ran, runnable and waited', () => {
  const cpu = file('[main tid=1];a/A.main_[0] 20\n');
  const wall = file('[main tid=1];a/A.main_[0] 10\n[main tid=1];a/A.main_[0];java/lang/Thread.sleep_[0] 10\n');
  assert.match(draw(['render', cpu, wall, '--interval', 'cpu=10ms,wall=50ms']).box('A.main').title, /ran 200 ms, runnable without a CPU 300 ms, waited 500 ms/);
});

test('--focus merges the matching frames, and --inverted and --reverse turn the graph', () => {
  const input = file('r;a;hot;x 30\nr;b;hot;y 10\nr;cold 60\n');
  const focused = draw(['render', input, '--focus', '^hot$']);
  assert.deepEqual([focused.box('hot').width, focused.box('cold')], [798, undefined]);
  const rises = (options) => ((picture) => picture.box('cold').y < picture.boxes.findLast(({ name }) => name === 'r' || name === 'all').y)(draw(['render', input, ...options]));
  assert.deepEqual([rises([]), rises(['--inverted'])], [true, false]);
  assert.ok(((picture) => picture.box('x').y > picture.box('hot').y)(draw(['render', input, '--reverse'])));
});

test('--reverse draws the boxes of the same stacks written backwards, however narrow', () => {
  const random = seeded('reverse');
  const stacks = Array.from({ length: 20_000 }, () => Array.from({ length: 2 + random.below(8) }, () => `f${Math.floor(random.uniform() ** 4 * 9)}`));
  const [forwards, backwards] = [stacks, stacks.map((frames) => [...frames].reverse())].map((all) => file(textOf(all.map((frames) => [frames.join(';'), 1]))));
  const boxesOf = (args) => draw(['render', ...args]).boxes.map(({ title, x, width }) => [title, x, width]);
  for (const options of [[], ['--full'], ['--minwidth', '2']])
    assert.deepEqual(boxesOf([forwards, '--reverse', ...options]), boxesOf([backwards, ...options]));
});

test('the SVG is well-formed, has no script and renders, for any name', () => {
  const input = output('svg', ['render', data('inputs/hostile-names.collapsed'), '--title', '<b>&\x01', '--full']);
  const text = execFileSync('xmllint', ['--xpath', 'string(/*)', '-'], { input, encoding: 'utf8' });
  for (const name of ['</script><script>document.title="x"</script>', 'a&b<c>"d\'', ']]>|`*_x_* @all', '워밍업-스레드', '<b>&\\x01']) assert.ok(text.includes(name), name);
  assert.doesNotMatch(input, /<script/);
  assert.ok(execFileSync('rsvg-convert', { input }).length > 1000);
});

test('Korean, Chinese and Polish names get glyphs of their own', () => {
  const pictures = ['워밍업', '스레드', '预热中', '线程池', 'żółć', 'źńęą'].map((name) => output('png', ['render', file(`${name} 1\n`)], { encoding: 'base64' }));
  assert.equal(new Set(pictures).size, pictures.length);
});

test('with no font at all, the error names the package, or the static file draws with its own', () => {
  const env = { ...process.env, FONTCONFIG_FILE: `${folder({ 'fonts.conf': '<fontconfig><cachedir>/nonexistent</cachedir></fontconfig>' })}/fonts.conf` };
  const args = ['render', data('inputs/clean.collapsed')];
  if (isStatic) assert.equal(output('svg', args, { env }), output('svg', args));
  else assert.match(refusal(args, { env }), /fonts-liberation/);
  assert.ok(output('json', args, { env }));
});

test('the PNG is one sound stream, with each box in the colour that the SVG gives it', () => {
  const args = ['render', spring('2cpu')];
  const png = output('png', args, { encoding: 'buffer' });
  const parts = [];
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at))
    if (png.toString('latin1', at + 4, at + 8) === 'IDAT') parts.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  const rows = inflateSync(Buffer.concat(parts));
  const stride = 1 + 3 * png.readUInt32BE(16);
  assert.equal(rows.length, stride * png.readUInt32BE(20));
  const plain = draw(args).boxes.filter((box) => box.rects.length === 1 && box.width > 10);
  assert.ok(plain.length > 20);
  for (const { x, y, height, fill, name } of plain) {
    const at = Math.round(2 * y + height) * stride + 1 + 3 * Math.round(2 * x + 2);
    assert.equal(`#${rows.toString('hex', at, at + 3)}`, fill, name);
  }
});

test('a font family is taken only by its whole name', () => {
  const args = ['render', file('a;b 1\n'), '--font'];
  assert.match(output('svg', [...args, 'liberation serif']), /font-family="[^"]*Liberation Serif/);
  assert.match(refusal([...args, 'Liberation Sans Foo']), /no such family/);
});
