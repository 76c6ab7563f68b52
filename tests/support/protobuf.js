// Encodes protobuf for tests, without a schema.

function varint(number) {
  const bytes = [];
  let rest = BigInt.asUintN(64, BigInt(number));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return Buffer.from([...bytes, Number(rest)]);
}

function field([number, value]) {
  if (typeof value === 'number') return Buffer.concat([varint(number * 8), varint(value)]);
  if (typeof value === 'bigint') return Buffer.concat([varint(number * 8 + 1), Buffer.from(BigUint64Array.of(value).buffer)]);
  const bytes = Array.isArray(value) ? Buffer.concat(value.map(varint)) : Buffer.from(value);
  return Buffer.concat([varint(number * 8 + 2), varint(bytes.length), bytes]);
}

/** Of [field, value] pairs: a number is a varint, a bigint is fixed64, an array is packed, and the rest is bytes. */
export const message = (...fields) => Buffer.concat(fields.map(field));
