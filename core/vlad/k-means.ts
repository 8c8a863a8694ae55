import type { Random } from '../basics/random.ts';
import { Codebook } from './codebook.ts';
import { countOf, rowOf, WIDTH, type Rows } from './rows.ts';

const ROUNDS = 25;

/** Lloyd's algorithm, from randomly chosen descriptors. A word that attracts nothing starts afresh. */
export function kMeans(descriptors: Rows, size: number, random: Random): Codebook {
  const count = countOf(descriptors);
  const sums = new Float64Array(size * WIDTH);
  const members = new Int32Array(size);
  for (let round = 0; ; round++) {
    const words = Int16Array.from(sums, (sum, index) => Math.round(sum / members[Math.floor(index / WIDTH)]));
    for (let word = 0; word < size; word++) {
      if (!members[word]) words.set(rowOf(descriptors, Math.floor(random() * count)), word * WIDTH);
    }
    const codebook = new Codebook(words);
    if (round === ROUNDS) return codebook;
    sums.fill(0);
    members.fill(0);
    codebook.assign(descriptors).nearest.forEach((word, row) => {
      members[word]++;
      for (let i = 0; i < WIDTH; i++) sums[word * WIDTH + i] += descriptors[row * WIDTH + i];
    });
  }
}
