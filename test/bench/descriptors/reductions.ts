// The forms in which a photo's vector is searched: whole, after PCA, and as the product stores it.
import { Matrix } from 'ml-matrix';
import type { Random } from '../../../core/basics/random.ts';
import { vectorsKernel } from '../../../core/kernels/vectors.ts';
import { reduce } from '../../../core/vlad/reduction.ts';
import { learnCellHashing } from '../../../core/vlad/training.ts';
import { indexedBytes, packVector } from '../../../core/vlad/vector.ts';
import type { Similarities } from './collections.ts';
import { spread } from './measure.ts';
import { cosines, leadingEigenvectors, products, slice } from './vectors.ts';

/** Reduces a collection's vectors, ready to be searched. */
export type Reduction = (vectors: Float32Array[]) => Similarities;

const PCA_VALUES = 256;
/** The time to learn grows with the cube of this. */
const MAX_PCA_SAMPLES = 1000;

/** PCA of the whole vector, by way of the samples' products with each other: they are fewer than its values. */
export function learnPca(training: Float32Array[]): Reduction {
  const samples = slice(spread(training, MAX_PCA_SAMPLES));
  const gram = new Matrix(products(samples, samples));
  const withMean = gram.mean('column');
  const { vectors, values } = leadingEigenvectors(gram.center('column').center('row'), PCA_VALUES);
  // An axis is a mix of the samples whose weights add up to 0. Fewer samples than axes leave some without variance.
  const kept = vectors.filter((_, axis) => values[axis] > values[0] * 1e-5);
  const weights = slice(kept.map((mix) => Float32Array.from(mix)));
  return (whole) => {
    const centred = products(slice(whole), samples).map((row) => unit(row.map((value, at) => value - withMean[at])));
    const projected = products(slice(centred), weights);
    return cosines(projected.map((row) => unit(row.map((value, axis) => value / Math.sqrt(values[axis])))));
  };
}

function unit(vector: Float32Array): Float32Array {
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}

/** The product's reduction and its search kernel, without colour, layout or the mirror image. */
export function learnSignBits(training: Float32Array[], random: Random): Reduction {
  const hashing = learnCellHashing(training, random);
  return (whole) => agreements(whole.map((vector) => reduce(vector, hashing)));
}

function agreements(hashes: Uint8Array[]): Similarities {
  const vectors = hashes.map((cells) => packVector({ layout: [], colour: [], cells, mirroredCells: cells }));
  const bytes = indexedBytes(vectors[0]);
  const index = Buffer.concat(vectors.map((vector) => vector.subarray(0, bytes)));
  const kernel = vectorsKernel();
  return (queries) =>
    kernel.scoped(() => {
      const [indexAt, out] = [kernel.put(index), kernel.allocate(vectors.length * 4)];
      return queries.map((query) => {
        kernel.call.scoreVectors(kernel.put(vectors[query]), indexAt, vectors.length, bytes, 0, 0, out);
        return new Float32Array(kernel.take(out, vectors.length * 4));
      });
    });
}
