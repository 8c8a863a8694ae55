import { countOf, dots, type Rows } from './rows.ts';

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
    const { size, squaredLengths } = this;
    const count = countOf(descriptors);
    const products = dots(descriptors, this.words);
    const [nearest, second, margins] = [new Uint8Array(count), new Uint8Array(count), new Float32Array(count)];
    for (let row = 0; row < count; row++) {
      let least = 0x7fffffff;
      let next = least;
      for (let word = 0; word < size; word++) {
        const distance = squaredLengths[word] - 2 * products[row * size + word]; // less |x|², the same for all
        if (distance >= next) continue;
        if (distance < least) {
          next = least;
          least = distance;
          second[row] = nearest[row];
          nearest[row] = word;
        } else {
          next = distance;
          second[row] = word;
        }
      }
      margins[row] = next - least;
    }
    return { nearest, second, margins };
  }
}
