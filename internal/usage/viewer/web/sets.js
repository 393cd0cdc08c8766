/** @typedef {[start: number, end: number]} Span The blocks of one set. */

/** Sets of applications. A block is three 32-bit words: its index and 64 bits. */
class Sets {
  /** @param {ArrayBuffer} buffer */
  constructor(buffer) {
    this.words = new Uint32Array(buffer);
  }

  /**
   * @param {Span} set
   * @param {number} application
   */
  has([low, high], application) {
    const targetIndex = application >> 6;
    while (low < high) {
      const middle = (low + high) >> 1;
      const blockIndex = this.words[3 * middle];
      if (blockIndex === targetIndex) return this.hasBit(middle, application & 63);
      if (blockIndex < targetIndex) low = middle + 1;
      else high = middle;
    }
    return false;
  }

  /** @param {Span} set */
  listMembers([start, end]) {
    const members = [];
    for (let block = start; block < end; block++) {
      for (let i = 0; i < 64; i++) {
        if (this.hasBit(block, i)) members.push(this.words[3 * block] * 64 + i);
      }
    }
    return members;
  }

  /**
   * @param {number} block
   * @param {number} i
   */
  hasBit(block, i) {
    return ((this.words[3 * block + 1 + (i >> 5)] >>> (i & 31)) & 1) === 1;
  }
}
