import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { assertNear, data, file, json, output, refusal, sample, stacksOf, sum } from '../support/jflame.js';

const real = (name) => JSON.parse(fs.readFileSync(data(`actuator/${name}.json`), 'utf8'));
const seconds = ({ duration }) => Number(duration.slice(2, -1));
const saved = (events) => file(JSON.stringify({ springBootVersion: '3.2', timeline: { events } }), 'startup.json');
const step = (id, parentId, duration, name, tags = {}) => ({
  duration,
  startupStep: { id, parentId, name, tags: Object.entries(tags).map(([key, value]) => ({ key, value })) },
});

/** The real steps, with a bean that takes this long added under the context's refresh. */
function withBean(added) {
  const { events } = real('2cpu').timeline;
  const refresh = events.find(({ startupStep }) => startupStep.name === 'spring.context.refresh');
  refresh.duration = `PT${seconds(refresh) + added}S`;
  return saved([step(99, refresh.startupStep.id, `PT${added}S`, 'spring.beans.instantiate', { beanName: 'priceCache' }), ...events]);
}

for (const name of ['1cpu', '2cpu']) {
  test(`${name}: the 40 steps add up to the outermost ones, and read back`, () => {
    const { events } = real(name).timeline;
    const outermost = events.filter(({ startupStep }) => startupStep.parentId === undefined);
    const written = output('collapsed', ['render', data(`actuator/${name}.json`)]);
    assert.equal(events.length, 40);
    for (const { value } of events.flatMap(({ startupStep }) => startupStep.tags).filter(({ key }) => key === 'beanName')) assert.ok(written.includes(value), value);
    for (const input of [data(`actuator/${name}.json`), file(written)]) {
      const { steps } = json(['render', input]).measures;
      assert.equal(steps.unit, 'ms');
      assertNear(steps.total, 1000 * sum(outermost.map(seconds)), 1e-6);
    }
  });
}

test('steps nest by id, lose their hashes and other tags, and survive a lost parent', () => {
  const events = [
    step(1, 0, 'PT1.5S', 'process', { postProcessor: 'Scanner@6aaceffd', message: 'a secret' }),
    step(0, undefined, 'PT1M2S', 'refresh'),
    step(8, 7, 'PT0.25S', 'instantiate', { beanType: 'class Clock', beanName: 'clock' }),
  ];
  assert.deepEqual(stacksOf(output('collapsed', ['render', saved(events)])), [
    ['clock (instantiate)', 0.25e9],
    ['refresh', 60.5e9],
    ['refresh;Scanner (process)', 1.5e9],
  ]);
});

test('with one run a side, a slow bean is found and a pause of 20 ms is noise', () => {
  const result = json(['diff', data('actuator/2cpu.json'), withBean(0.3)]);
  assert.equal(result.verdict, 'slower');
  assert.match(result.findings[0].name, /^priceCache /);
  assertNear(result.findings[0].delta, 300, 1e-3);
  assert.equal(json(['diff', data('actuator/2cpu.json'), withBean(0.02)]).verdict, 'unchanged');
  assert.equal(json(['diff', data('actuator/2cpu.json'), data('actuator/1cpu.json')]).findings[0].kind, 'overall');
});

test('steps are a measure of their own beside a profile', () => {
  const { measures } = json(['render', data('actuator/1cpu.json'), sample('before.collapsed'), '--kind', 'wall']);
  assert.deepEqual(Object.keys(measures), ['wall', 'steps']);
});

test('damaged or empty steps are refused', () => {
  assert.match(refusal(['render', saved([])]), /no steps.*POST/);
  assert.match(refusal(['render', saved([step(0, undefined, '3 s', 'refresh')])]), /event 1 lacks/);
  assert.match(refusal(['render', file('{"springBootVersion": "3.2",\n"timeline": {"ev', 'startup.json')]), /startup\.json:2: .*cut short/);
});
