import { compute, countOf, dots, multiply, type Rows } from './rows.ts';

/** For each descriptor x, its nearest codeword c1 and second nearest c2. */
export interface Assignments {
  nearest: Uint8Array;
  second: Uint8Array;
  /** |x - c2|² - |x - c1|² */
  margins: Float32Array;
}

/** Up to 256 codewords. */
export class Codebook {
  readonly words: Rows;
  readonly size: number;
  private readonly products: Int32Array;
  private readonly squaredLengths: Int32Array;

  constructor(words: Rows) {
    this.words = words;
    this.size = countOf(words);
    this.products = dots(words, words);
    this.squaredLengths = Int32Array.from({ length: this.size }, (_, word) => this.products[word * (this.size + 1)]);
  }

  squaredDistance(a: number, b: number): number {
    return this.squaredLengths[a] + this.squaredLengths[b] - 2 * this.products[a * this.size + b];
  }

  assign(descriptors: Rows): Assignments {
    const count = countOf(descriptors);
    const found = compute(6 * count, (kernel, out) => {
      const products = kernel.allocate(4 * count * this.size);
      multiply(kernel, descriptors, this.words, products);
      kernel.call.nearestTwo(products, count, kernel.put(this.squaredLengths), this.size, out);
    });
    const [nearest, second] = [4, 5].map((at) => new Uint8Array(found, at * count, count));
    return { nearest, second, margins: new Float32Array(found, 0, count) };
  }
}
