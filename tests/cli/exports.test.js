// pprof and speedscope output.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';

import { assertNear, data, file, folder, json, output, refusal, run, stacksOf, sum } from '../support/jflame.js';
import { fieldsOf, numbersOf } from '../support/protobuf.js';

function written(extension, ...args) {
  const target = path.join(folder(), `out.${extension}`);
  assert.equal(run(['render', ...args, '-o', target]).status, 0);
  return target;
}

const runs = folder({ 1: '[main tid=1];a/A.run_[0];a/B.<init>_[j] 3\n[main tid=1];a/A.run_[1] 1\n', 2: '[main tid=1];a/A.run_[0];a/B.<init>_[j] 4\n' });

test('pprof output has the mean per run, leaf first, with threads as labels', () => {
  const profile = fieldsOf(gunzipSync(fs.readFileSync(written('pb.gz', runs, '--interval', '10ms'))));
  const strings = profile[6].map(String);
  const names = new Map(profile[5].map(fieldsOf).map((each) => [each[1][0], strings[each[2][0]]]));
  const nameAt = new Map(profile[4].map(fieldsOf).map((each) => [each[1][0], names.get(fieldsOf(each[4][0])[1][0])]));
  const pair = (bytes) => [1, 2].map((field) => strings[fieldsOf(bytes)[field][0]]);
  assert.deepEqual([strings[0], profile[1].map(pair)], ['', [['cpu', 'nanoseconds']]]);
  assert.deepEqual(profile[2].map(fieldsOf).map((each) => [numbersOf(each[1][0]).map((id) => nameAt.get(id)), numbersOf(each[2][0]), pair(each[3][0])]).sort(), [
    [['a.A.run'], [5e6], ['thread', 'main']],
    [['a.B.<init>', 'a.A.run'], [35e6], ['thread', 'main']],
  ]);
});

test("pprof's whole values keep the total, and --merge sums", () => {
  const halves = folder({ 1: 'a;b 1\na;c 1\n', 2: 'a;d 1\na;e 1\n' });
  assert.deepEqual([[], ['--merge']].map((more) => json(['render', written('pb.gz', halves, ...more)]).measures.cpu.total), [2, 4]);
});

test('speedscope output has one frame a name, and events that nest', () => {
  const { shared, profiles: [profile] } = JSON.parse(fs.readFileSync(written('speedscope.json', runs, '--interval', '10ms')));
  const [open, own] = [[], {}];
  let last = 0;
  for (const { type, frame, at } of profile.events) {
    if (at > last) own[open.map((place) => shared.frames[place].name).join(';')] = at - last;
    last = at;
    if (type === 'O') open.push(frame);
    else assert.equal(open.pop(), frame);
  }
  assert.deepEqual([shared.frames.length, open, profile.name, profile.unit, profile.endValue], [3, [], 'cpu', 'nanoseconds', 4e7]);
  assert.deepEqual(own, { '[main];a.A.run': 5e6, '[main];a.A.run;a.B.<init>': 35e6 });
});

for (const extension of ['pb.gz', 'speedscope.json']) {
  test(`${extension} reads back with its measures, threads and names`, () => {
    const recording = data('jfr/async-cpu-wall-1cpu.jfr.zst');
    // An export is not cut at Ready, and its wall samples keep their recorded interval.
    const [original, copy] = [[recording, '--from', '0'], [written(extension, recording)]].map((args) => json(['render', ...args]).measures);
    const rounded = (figures) => Object.values(figures).map(Math.round);
    assert.deepEqual(rounded(copy.cpu.roles), rounded(original.cpu.roles));
    const wall = file(output('collapsed', ['render', recording, '--measure', 'wall']));
    assert.deepEqual(rounded(copy.wall.roles), rounded(json(['render', wall]).measures.wall.roles));
    assertNear(copy.wall.total, original.wall.total, original.wall.total / 100);
    if (extension === 'pb.gz') assert.deepEqual(copy.cpu.tiers, original.cpu.tiers);
    const hostile = data('inputs/hostile-names.collapsed');
    const stacks = (input) => stacksOf(output('collapsed', ['render', input]).replace(/_\[[01jik]\]/g, ''));
    assert.deepEqual(stacks(written(extension, hostile)), stacks(hostile));
    assert.equal(sum(stacks(hostile).map(([, count]) => count)), 7);
  });

  test(`${extension} gives the profiler's own time to the code that it interrupted`, () => {
    const input = file('[main tid=1];a/A.run_[0];__restore_rt;CTimer::signalHandler;Profiler::recordSample 2\n[main tid=1];a/A.run_[0] 5\n');
    assert.deepEqual(stacksOf(output('collapsed', ['render', written(extension, input)]).replace(/_\[.\]/g, '')), [['[main];a.A.run', 7]]);
  });

  test(`${extension} keeps its profiler, and needs one side with stacks`, () => {
    assert.match(refusal(['diff', written(extension, data('jfr/jdk17-1cpu.jfr.zst')), data('jfr/async-cpu-wall-1cpu.jfr.zst')]), /JDK's sampler/);
    assert.match(refusal(['diff', runs, runs, '-o', `x.${extension}`]), /jflame render/);
    assert.match(refusal(['render', file('ready_seconds=4\n'), '-o', `x.${extension}`]), /only facts/);
  });
}
