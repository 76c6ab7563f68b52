// The whole tree, in typed arrays. render/page/page_tree.h describes the streams that it is read from.
// Nodes are numbered depth first, so a node's subtree is the range from it up to its `end`.

export const BEFORE = 0;
export const AFTER = 1;
export const KIND = { root: 0, role: 1, thread: 2, frame: 3 };
export const TRAIT = { generic: 1, highlighted: 2, focused: 4, awaited: 8, colorShift: 4 };
export const SHAPE = { type: 7, mixed: 8, hasChild: 16, hasSibling: 32, hasStacks: 64 };

export class ByteReader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  number() {
    let number = 0;
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
      byte = this.bytes[this.at++];
      number |= (byte & 0x7f) << shift;
    }
    return number;
  }

  /** @param {number} size in bytes */
  real(size) {
    const view = new DataView(this.bytes.buffer, this.at, size);
    this.at += size;
    return size === 4 ? view.getFloat32(0, true) : view.getFloat64(0, true);
  }
}

/** @typedef {{ measure: Measure, side: number, state: number, typeOrTier: number }} Key */

/**
 * What each key stands for, by its number.
 * @param {Manifest} manifest
 * @returns {Key[]}
 */
const listKeys = ({ measures, states, types }) =>
  measures.flatMap((measure) =>
    measure.columns.flatMap((_, side) =>
      Array.from({ length: states.count }).flatMap((_, state) =>
        types.map((_, typeOrTier) => ({ measure, side, state, typeOrTier })),
      ),
    ),
  );

/**
 * Weights by key, as means per run. Those of a node are from `first[node]` up to `first[node + 1]`.
 * @typedef {{ first: Uint32Array, keys: Uint32Array, weights: Float64Array }} Tallies
 */

/**
 * @param {Uint8Array} bytes
 * @param {Uint8Array} shapes
 * @param {number} flag of the nodes that have any
 * @param {Key[]} meanings
 * @returns {Tallies}
 */
function readTallies(bytes, shapes, flag, meanings) {
  const columns = meanings.map(({ measure, side }) => measure.columns[side]);
  const reader = new ByteReader(bytes);
  const first = new Uint32Array(shapes.length + 1);
  const keys = new Uint32Array(bytes.length >> 1);
  const weights = new Float64Array(keys.length);
  for (let node = 0, count = 0; node < shapes.length; first[++node] = count) {
    for (let left = shapes[node] & flag ? reader.number() : 0; left > 0; left--) {
      const key = reader.number();
      const column = /** @type {Column} */ (columns[key]);
      const quanta = reader.number();
      keys[count] = key;
      weights[count++] = (quanta > 1 ? (quanta - 2) * column.quantum : reader.real(quanta ? 4 : 8)) * column.scale;
    }
  }
  return { first, keys, weights };
}

/** @typedef {{ number: number, name: number, kind: number, activity: number, telling: number }} Face */

/** @param {Uint8Array} bytes */
function readFaces(bytes) {
  /** @type {Face[]} */
  const faces = [];
  for (let reader = new ByteReader(bytes), names = 0; reader.at < bytes.length;) {
    const name = (reader.number() || ++names) - 1;
    const [kind, activity, telling] = [reader.number(), reader.number(), reader.number()];
    faces.push({ number: faces.length, name, kind, activity, telling });
  }
  return faces;
}

export class Profile {
  /** @param {Record<string, Uint8Array>} blocks */
  constructor(blocks) {
    const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
    /** @type {Manifest} */
    this.manifest = JSON.parse(decoder.decode(blocks.manifest));
    this.headings = new Map(this.manifest.headings.map((heading) => [heading.node, heading]));
    const lines = decoder.decode(blocks.names).slice(0, -1);
    this.splitNames = lines.split('\n');
    this.names = lines.replaceAll('\t', '').split('\n');
    this.traits = blocks.traits;
    this.faces = readFaces(blocks.faces);
    this.shapes = blocks.shapes;
    this.count = this.shapes.length;
    this.faceNumbers = new Uint32Array(this.count);
    this.parent = new Uint32Array(this.count);
    this.end = new Uint32Array(this.count);
    this.readNodes(new ByteReader(blocks.nodes));
    this.keys = listKeys(this.manifest);
    this.stacks = readTallies(blocks.stacks, this.shapes, SHAPE.hasStacks, this.keys);
    this.mixes = readTallies(blocks.mixes, this.shapes, SHAPE.mixed, this.keys);
    this.stepBytes = blocks.steps;
    this.momentBytes = blocks.moments;
    /** @type {Profile} scope.js derives profiles that have a part of this one's weights */
    this.whole = this;
    this.isRanged = false;
  }

  /** @param {ByteReader} reader */
  readNodes(reader) {
    const { shapes, parent, end } = this;
    for (let node = 0, open = 0, faces = 0; node < this.count; node++) {
      this.faceNumbers[node] = (reader.number() || ++faces) - 1;
      parent[node] = open;
      open = node;
      if (shapes[node] & SHAPE.hasChild) continue;
      for (; open && !(shapes[open] & SHAPE.hasSibling); open = parent[open]) end[open] = node + 1;
      end[open] = node + 1;
      open = parent[open];
    }
  }

  /** @param {number} node */
  face(node) {
    return this.faces[this.faceNumbers[node]];
  }

  /** @param {number} node */
  label(node) {
    return this.headings.get(node)?.label ?? this.names[this.face(node).name];
  }

  /**
   * A node and all that it stands on, innermost first, without the root.
   * @param {number} node
   */
  stackOf(node) {
    const stack = [];
    for (; node; node = this.parent[node]) stack.push(node);
    return stack;
  }

  /**
   * Without a frame's package and signature.
   * @param {number} node
   */
  shortLabel(node) {
    const { name, kind } = this.face(node);
    const { type, method } = this.nameParts(name);
    return kind === KIND.frame ? type + method : this.label(node);
  }

  /** @param {number} name */
  nameParts(name) {
    const [group, , type, method, signature] = this.splitNames[name].split('\t');
    return { group, type, method, signature };
  }

  /**
   * The nodes that pass a test and have no ancestor that does.
   * @param {(face: Face) => unknown} test
   */
  outermost(test) {
    const passes = this.faces.map(test);
    const found = [];
    for (let node = 0; node < this.count; node = passes[this.faceNumbers[node]] ? this.end[node] : node + 1)
      if (passes[this.faceNumbers[node]]) found.push(node);
    return found;
  }
}
