import { Matrix, QrDecomposition } from 'ml-matrix';
import { UserError } from '../basics/errors.ts';
import { seededRandom, type Random } from '../basics/random.ts';
import type { Extractor } from '../features/extractor.ts';
import { FEATURE_LIMIT } from '../features/packed.ts';
import { resize, type Pixels } from '../imaging/index.ts';
import { encode } from './encoder.ts';
import { kMeans } from './k-means.ts';
import type { Model } from './model.ts';
import { principalComponents } from './pca.ts';
import { isEmpty, unitCells } from './reduction.ts';
import { countOf, mirrorRows, rootSift, rowOf, SignProjection, UNIT, WIDTH, type Rows } from './rows.ts';

export const MIN_WORDS = 16;
export const MAX_WORDS = 256;
const SAMPLE_SIZE = 120_000;
/** The components that a hash keeps. The rest hold more noise than scene. */
const KEPT = 64;

/** The descriptors of a photo, of a crop of it, and of their mirror images: four samples for one. */
export function trainingViews(pixels: Pixels, extract: Extractor): Rows[] {
  const { width, height } = pixels;
  const crop = resize(pixels, pixels, { x: width * 0.2, y: height * 0.2, width: width * 0.7, height: height * 0.7 });
  return [pixels, crop].flatMap((view) => {
    const descriptors = rootSift(extract(view, FEATURE_LIMIT).descriptors);
    return [descriptors, mirrorRows(descriptors)];
  });
}

/** Learns a model with `words` codewords from the descriptors of many pictures. */
export function train(pictures: Rows[], words: number, seed: number): Model {
  if (!Number.isInteger(words) || words < MIN_WORDS || words > MAX_WORDS) {
    throw new UserError(`A codebook has from ${MIN_WORDS} to ${MAX_WORDS} words.`);
  }
  const random = seededRandom(seed);
  const sample = sampleOf(pictures, random);
  const codebook = kMeans(sample, words, random);
  return {
    codebook,
    cellHashing: learnCellHashing(
      pictures.map((rows) => encode(rows, codebook.assign(rows), codebook)),
      random,
    ),
    featureHashing: learnFeatureHashing(sample, random),
  };
}

export function sampleOf(pictures: Rows[], random: Random): Rows {
  const total = pictures.reduce((sum, rows) => sum + countOf(rows), 0);
  if (total < 10 * MAX_WORDS) throw new UserError('These photos have too little detail to train on. Add more.');
  const chosen: Rows[] = [];
  for (const rows of pictures) {
    for (let row = 0; row < countOf(rows); row++) if (random() * total < SAMPLE_SIZE) chosen.push(rowOf(rows, row));
  }
  return stack(chosen);
}

export function stack(parts: Rows[]): Rows {
  const rows = new Int16Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) rows.set(part, (at += part.length) - part.length);
  return rows;
}

export function learnCellHashing(encoded: Float32Array[], random: Random): SignProjection {
  const vectors = encoded.map(unitCells);
  const cells = Array.from({ length: countOf(vectors[0]) }, (_, cell) => {
    const filled = vectors.map((vector) => rowOf(vector, cell)).filter((row) => !isEmpty(row));
    return spreadComponents(stack(filled), WIDTH, random);
  });
  return new SignProjection(
    stack(cells.map(({ axes }) => axes)),
    Int32Array.from(cells.flatMap(({ thresholds }) => thresholds)),
  );
}

function learnFeatureHashing(sample: Rows, random: Random): SignProjection {
  const { axes, thresholds } = spreadComponents(sample, WIDTH / 2, random);
  return new SignProjection(stack([axes, mirrorRows(axes)]), Int32Array.from([...thresholds, ...thresholds]));
}

/**
 * Axes that mix the leading principal components by a random rotation, with thresholds at the mean. The sign of each
 * component itself would give the weakest as much say as the strongest.
 */
function spreadComponents(rows: Rows, count: number, random: Random): { axes: Rows; thresholds: number[] } {
  const { mean, axes } = principalComponents(rows);
  const rotation = new QrDecomposition(Matrix.rand(count, KEPT, { random: () => random() - 0.5 })).orthogonalMatrix;
  const spread = rotation
    .mmul(new Matrix(axes.slice(0, KEPT)))
    .mul(UNIT)
    .round();
  return {
    axes: Int16Array.from(spread.to1DArray()),
    thresholds: spread
      .mmul(Matrix.columnVector(Array.from(mean)))
      .round()
      .to1DArray(),
  };
}
