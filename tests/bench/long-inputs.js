// Far longer files than a start leaves, in the formats that have no large recording. Each generator yields lines.
import { method } from './shapes.js';

const className = (n) => `com.acme.module${n % 97}.Service${n}`;

/** Return from a few calls and make a few, each to one of a method's three callees. */
export function wander(stack, random) {
  stack.length = Math.max(1, stack.length - random.below(random.below(50) ? 6 : 40));
  for (let calls = random.below(8); calls-- && stack.length < 60;) stack.push((stack.at(-1) * 7 + 1 + random.below(3)) % 20_000);
  return stack;
}

export const longInputs = {
  *"async-profiler's HTML"(random) {
    const [names, towers, height] = [20_000, 5000, 60];
    yield "<!DOCTYPE html>\n<h1>CPU profile</h1>\n<script>\nconst cpool = [\n'all',";
    for (let i = 0; i < names; i++) yield `' ${method(i).split('_')[0]}',`;
    yield `];\nunpack(cpool);\nn(3,${towers})`;
    const key = () => (1 + random.below(names)) * 8 + random.below(3);
    for (let tower = 0; tower < towers; tower++) {
      yield `f(${key()},1,${tower ? 1 : 0},1)`;
      for (let level = 1; level < height; level++) yield `u(${key()})`;
    }
    yield 'search();\n</script>';
  },
  *"Spring's steps"(random) {
    const events = Array.from({ length: 50_000 }, (_, id) => ({
      duration: `PT${(random.uniform() / (id + 1)).toFixed(9)}S`,
      startupStep: { name: 'spring.beans.instantiate', id, parentId: id ? id >> 3 : undefined, tags: [{ key: 'beanName', value: className(id) }] },
    }));
    yield JSON.stringify({ springBootVersion: '3.2', timeline: { events } });
  },
  *'perf script'(random) {
    const stack = [0];
    for (let i = 0; i < 50_000; i++) {
      wander(stack, random);
      yield `worker-${i % 4} ${100 + (i % 4)} ${(i / 400).toFixed(6)}:   10000000 cpu-clock:u: `;
      for (const n of [...stack].reverse()) yield `\t    ${(0x7f0000000000 + 64 * n).toString(16)} void ${className(n)}.run()+0x1c (/tmp/perf-100.map)`;
      yield '';
    }
  },
  *'thread dumps'(random) {
    const stack = [0];
    for (let dump = 0; dump < 300; dump++) {
      yield 'Full thread dump OpenJDK 64-Bit Server VM:\n';
      for (let thread = 1; thread <= 60; thread++) {
        yield `"worker-${thread}" #${thread} prio=5 elapsed=${dump}.00s nid=${thread} runnable\n   java.lang.Thread.State: RUNNABLE`;
        for (const n of [...wander(stack, random)].reverse()) yield `\tat ${className(n)}.run(Service${n}.java:12)`;
        yield '';
      }
      yield 'JNI global refs: 5, weak refs: 0\n';
    }
  },
  *'a flame graph SVG'(random) {
    const [towers, height] = [2000, 50];
    const box = (name, count, x, level) => `<g><title>${name} (${count} samples, 0.05%)</title><rect x="${x}" y="${900 - 16 * level}" width="${count}"/></g>`;
    yield `<svg onload="init(evt)">\n${box('all', towers, 0, 0)}`;
    for (let i = 0; i < towers * height; i++) yield box(`${className(random.below(20_000))}.run`, 1, i % towers, 1 + Math.floor(i / towers));
    yield '</svg>';
  },
  *'a JVM log'(random) {
    yield '[0.038s][info][gc] Using G1';
    for (let i = 0; i < 500_000; i++) {
      const stamp = `[${(i / 1000).toFixed(3)}s][info]`;
      yield random.below(10) ? `${stamp}[class,load] ${className(i)} source: file:/app/lib/service.jar` : `${stamp}[gc] GC(${i}) Pause Young (Normal) 31M->13M(388M) 5.993ms`;
    }
  },
  *'a compilation log'(random) {
    yield "<?xml version='1.0' encoding='UTF-8'?>\n<hotspot_log>\n<tty>";
    for (let i = 0; i < 200_000; i++) {
      const [stamp, name] = [`stamp='${i / 1000}'`, `method='${className(random.below(50_000))} run ()V'`];
      yield random.below(20) ? `<nmethod compile_id='${i}' level='${1 + random.below(4)}' size='784' ${name} ${stamp}/>`
        : `<uncommon_trap thread='1' reason='unstable_if' ${stamp}>\n<jvms bci='10' ${name}/>\n</uncommon_trap>`;
    }
    yield '</tty>\n</hotspot_log>';
  },
};
