import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { countOf, WIDTH, type Rows } from './rows.ts';

export interface Components {
  mean: Float64Array;
  /** Of length 1, by falling variance. */
  axes: number[][];
  variances: number[];
}

/** The principal components of rows of 128 values. Only training needs them. */
export function principalComponents(rows: Rows): Components {
  const count = Math.max(countOf(rows), 1);
  const mean = new Float64Array(WIDTH);
  const products = new Float64Array(WIDTH * WIDTH);
  for (let at = 0; at < rows.length; at += WIDTH) {
    for (let i = 0; i < WIDTH; i++) {
      const value = rows[at + i];
      mean[i] += value / count;
      for (let j = 0; j <= i; j++) products[i * WIDTH + j] += value * rows[at + j];
    }
  }
  const covariance = new Matrix(WIDTH, WIDTH);
  for (let i = 0; i < WIDTH; i++) {
    for (let j = 0; j <= i; j++) {
      const value = products[i * WIDTH + j] / count - mean[i] * mean[j];
      covariance.set(i, j, value).set(j, i, value);
    }
  }
  const { eigenvectorMatrix, realEigenvalues } = new EigenvalueDecomposition(covariance, { assumeSymmetric: true });
  return { mean, axes: eigenvectorMatrix.transpose().to2DArray().reverse(), variances: realEigenvalues.toReversed() };
}
