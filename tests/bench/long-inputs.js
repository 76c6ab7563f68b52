// Far longer files than a start leaves, in the formats that have no large recording. Each generator yields lines.
import { method } from './shapes.js';

const className = (n) => `com.acme.module${n % 97}.Service${n}`;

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
