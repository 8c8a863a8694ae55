// Dot products of long vectors, 128 values at a time on the product's kernel.
import { EigenvalueDecomposition, type Matrix } from 'ml-matrix';
import { countOf, dots, rowOf, WIDTH, type Rows } from '../../../core/vlad/rows.ts';
import { stack } from '../../../core/vlad/training.ts';
import type { Similarities } from './collections.ts';

/** Vectors of length 1 or less in fixed point. Slice i holds values 128 i to 128 i + 127 of every vector. */
export type Slices = Rows[];

const ONE = 32_000;

export function slice(vectors: Float32Array[]): Slices {
  return Array.from({ length: Math.ceil(vectors[0].length / WIDTH) }, (_, index) => {
    const rows = new Int16Array(vectors.length * WIDTH);
    vectors.forEach((vector, row) => {
      const part = vector.subarray(index * WIDTH, (index + 1) * WIDTH);
      for (let i = 0; i < part.length; i++) rows[row * WIDTH + i] = Math.round(part[i] * ONE);
    });
    return rows;
  });
}

/** For each vector of `a`, its product with every vector of `b`. */
export function products(a: Slices, b: Slices): Float32Array[] {
  const [rows, columns] = [countOf(a[0]), countOf(b[0])];
  const sums = new Float32Array(rows * columns);
  a.forEach((part, index) => {
    const more = dots(part, b[index]);
    for (let at = 0; at < sums.length; at++) sums[at] += more[at] * ONE ** -2;
  });
  return Array.from({ length: rows }, (_, row) => sums.subarray(row * columns, (row + 1) * columns));
}

export function cosines(unitVectors: Float32Array[]): Similarities {
  const slices = slice(unitVectors);
  const chosen = (queries: number[]): Slices => slices.map((rows) => stack(queries.map((row) => rowOf(rows, row))));
  return (queries) => products(chosen(queries), slices);
}

export function leadingEigenvectors(symmetric: Matrix, count: number): { vectors: number[][]; values: number[] } {
  const { eigenvectorMatrix, realEigenvalues } = new EigenvalueDecomposition(symmetric, { assumeSymmetric: true });
  return {
    vectors: eigenvectorMatrix.transpose().to2DArray().reverse().slice(0, count),
    values: realEigenvalues.toReversed().slice(0, count),
  };
}
