import { HASH_BYTES, UNIT, WIDTH, type Rows, type SignProjection } from './rows.ts';

/** Each cell of a vector scaled to length `UNIT` (Arandjelović and Zisserman 2013); an empty cell stays zero. */
export function unitCells(vector: Float32Array): Rows {
  const cells = new Int16Array(vector.length);
  for (let at = 0; at < vector.length; at += WIDTH) {
    let squares = 0;
    for (let i = at; i < at + WIDTH; i++) squares += vector[i] * vector[i];
    const scale = squares && UNIT / Math.sqrt(squares);
    for (let i = at; i < at + WIDTH; i++) cells[i] = vector[i] * scale;
  }
  return cells;
}

export const isEmpty = (cell: Rows): boolean => cell.every((value) => value === 0);

/** The compact vector: a hash for each cell, all zero for an empty one. */
export function reduce(vector: Float32Array, cellHashing: SignProjection): Uint8Array {
  const cells = unitCells(vector);
  const hashes = cellHashing.hash(cells);
  for (let cell = 0; cell * WIDTH < cells.length; cell++) {
    if (isEmpty(cells.subarray(cell * WIDTH, (cell + 1) * WIDTH)))
      hashes.fill(0, cell * HASH_BYTES, (cell + 1) * HASH_BYTES);
  }
  return hashes;
}
