import { rootSift, WIDTH } from '../../core/vlad/rows.ts';
import { random } from '../support/pictures.ts';

/** Rows that begin with these values and go on with zeros. */
export function rowsOf(...starts: number[][]) {
  const rows = new Int16Array(starts.length * WIDTH);
  starts.forEach((start, row) => rows.set(start, row * WIDTH));
  return rows;
}

export function randomRows(count: number, seed: number) {
  const next = random(seed);
  return rootSift(Uint8Array.from({ length: count * WIDTH }, () => 255 * next() ** 3));
}

export function split(values: ArrayLike<number>, width = WIDTH) {
  const all = Array.from(values);
  return Array.from({ length: all.length / width }, (_, row) => all.slice(row * width, (row + 1) * width));
}

export const dot = (a: number[], b: number[]) => a.reduce((sum, value, at) => sum + value * b[at], 0);

export const squaredDistance = (a: number[], b: number[]) =>
  a.reduce((sum, value, at) => sum + (value - b[at]) ** 2, 0);

export const bitsOf = (bytes: Iterable<number>) =>
  [...bytes].flatMap((byte) => Array.from({ length: 8 }, (_, bit) => (byte >> bit) & 1));
