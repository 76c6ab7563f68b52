// Writes small JFR chunks, for events that no recording at hand has and for files that no JVM would write.
const varint = (number) => {
  const bytes = [];
  let rest = BigInt.asUintN(64, BigInt(number));
  for (; rest > 127n && bytes.length < 8; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return [...bytes, Number(rest)];
};

const string = (text) => [3, ...varint(Buffer.byteLength(text)), ...Buffer.from(text)];

/** Its size takes four bytes, whatever it is, as the JDK's do. */
function event(type, fields) {
  const body = varint(type).concat(fields);
  const size = body.length + 4;
  return Buffer.concat([Buffer.from([size | 128, (size >> 7) | 128, (size >> 14) | 128, size >> 21]), Buffer.from(body)]);
}

/** A field is "name:type"; * before the type makes it a key of a constant, and [] after it an array. */
export const TYPES = {
  long: '',
  'java.lang.String': '',
  'java.lang.Thread': 'javaName:java.lang.String osThreadId:long',
  'java.lang.Class': 'name:java.lang.String',
  'jdk.types.Method': 'name:java.lang.String type:*java.lang.Class',
  'jdk.types.FrameType': 'description:java.lang.String',
  'jdk.types.StackFrame': 'type:*jdk.types.FrameType method:*jdk.types.Method',
  'jdk.types.StackTrace': 'frames:jdk.types.StackFrame[]',
  'jdk.ExecutionSample': 'stackTrace:*jdk.types.StackTrace sampledThread:*java.lang.Thread startTime:long',
  'jdk.types.ThreadState': 'name:java.lang.String',
  'profiler.WallClockSample': 'stackTrace:*jdk.types.StackTrace sampledThread:*java.lang.Thread startTime:long state:*jdk.types.ThreadState',
  'jdk.ActiveSetting': 'id:long name:java.lang.String value:java.lang.String',
  'jdk.ContainerConfiguration': 'effectiveCpuCount:long cpuQuota:long cpuSlicePeriod:long',
  'jdk.ContainerCPUThrottling': 'startTime:long cpuElapsedSlices:long cpuThrottledSlices:long cpuThrottledTime:long',
  'jdk.CodeCacheFull': 'startTime:long',
  'jdk.CodeCacheStatistics': 'startTime:long fullCount:long',
  'jdk.Deoptimization': 'startTime:long method:*jdk.types.Method reason:java.lang.String',
  'jdk.GCPhasePause': 'startTime:long duration:long',
  'jdk.JVMInformation': 'jvmStartTime:long pid:long',
  Nest: 'inner:Nest',
};

export const typeId = (name) => 10 + Object.keys(TYPES).indexOf(name);

function metadata(types) {
  const strings = [];
  const index = (text) => varint(strings.includes(text) ? strings.indexOf(text) : strings.push(text) - 1);
  const element = (name, attributes, children = []) => [
    ...index(name),
    Object.keys(attributes).length,
    ...Object.entries(attributes).flatMap(([key, value]) => [...index(key), ...index(String(value))]),
    children.length,
    ...children.flat(),
  ];
  const field = ([, name, pooled, type, array]) => element('field', { name, class: typeId(type), constantPool: !!pooled, dimension: array ? 1 : 0 });
  const classes = Object.entries(types).map(([name, fields]) =>
    element('class', { name, id: typeId(name) }, [...fields.matchAll(/(\w+):(\*?)([\w.]+)(\[\])?/g)].map(field)),
  );
  const root = element('root', {}, [element('metadata', {}, classes)]);
  return event(0, [0, 0, 1, ...varint(strings.length), ...strings.flatMap(string), ...root]);
}

const encode = (values) => values.flatMap((value) => (typeof value === 'string' ? string(value) : varint(value)));

/** Every chunk has the thread main, and the stack App.work as key 1. */
const CONSTANTS = [
  ['java.lang.Thread', 1, 'main', 7],
  ['java.lang.Class', 1, 'com/acme/App'],
  ['jdk.types.Method', 1, 'work', 1],
  ['jdk.types.FrameType', 1, 'Interpreted'],
  ['jdk.types.StackTrace', 1, 1, 1, 1],
];

/** Events and constants are [type, ...values]. A tick is a millisecond, and tick 0 is the chunk's start. */
export function chunk({ events = [], constants = [], startMs = 0, durationMs = 4000, types = TYPES }) {
  const pools = [...CONSTANTS, ...constants];
  const pooled = event(1, [0, 0, 0, 0, ...varint(pools.length)].concat(pools.flatMap(([type, ...values]) => [typeId(type), 1].concat(encode(values)))));
  const described = metadata(types);
  const body = Buffer.concat([described, pooled, ...events.map(([type, ...values]) => event(typeId(type), encode(values)))]);
  const header = Buffer.alloc(68);
  header.write('FLR\0\0\x02\0\0');
  const numbers = [68 + body.length, 68 + described.length, 68, (1.8e12 + startMs) * 1e6, durationMs * 1e6, 0, 1000];
  numbers.forEach((number, i) => header.writeBigInt64BE(BigInt(number), 8 + 8 * i));
  header[67] = 1;
  return Buffer.concat([header, body]);
}

export const period = (text) => ['jdk.ActiveSetting', typeId('jdk.ExecutionSample'), 'period', text];

/** Samples of App.work, one every `stepMs` from `fromMs`. */
export const samples = (count, fromMs = 0, stepMs = 10) => Array.from({ length: count }, (_, i) => ['jdk.ExecutionSample', 1, 1, fromMs + i * stepMs]);
