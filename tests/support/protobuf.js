// Encodes and decodes protobuf for tests, without a schema.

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

function takeNumber(cursor) {
  let number = 0;
  for (let factor = 1; ; factor *= 128) {
    number += (cursor.bytes[cursor.at] & 127) * factor;
    if (cursor.bytes[cursor.at++] < 128) return number;
  }
}

/** The values of each field, by its number: varints as numbers, and the rest as bytes. */
export function fieldsOf(bytes) {
  const fields = {};
  for (const cursor = { bytes, at: 0 }; cursor.at < bytes.length;) {
    const [tag, number] = [takeNumber(cursor), takeNumber(cursor)];
    (fields[tag >> 3] ??= []).push(tag & 7 ? bytes.subarray(cursor.at, (cursor.at += number)) : number);
  }
  return fields;
}

/** Of a packed field. */
export function numbersOf(bytes) {
  const numbers = [];
  for (const cursor = { bytes, at: 0 }; cursor.at < bytes.length;) numbers.push(takeNumber(cursor));
  return numbers;
}
