/**
 * Keeps the last value made, for as long as it is asked for with the same inputs.
 * @template Value
 */
export class Memo {
  /** @type {{ inputs: unknown[], value: Value } | null} */
  last = null;

  /**
   * @param {unknown[]} inputs
   * @param {() => Value} make
   */
  get(inputs, make) {
    if (!this.last?.inputs.every((input, i) => input === inputs[i])) this.last = { inputs, value: make() };
    return this.last.value;
  }
}
