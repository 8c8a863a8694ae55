import type { ExtractorName } from '../api/index.ts';
import { sharpnessOf } from '../imaging/sharpness.ts';
import type { Pixels } from '../imaging/types.ts';
import type { Assignments } from '../vlad/codebook.ts';
import { encode } from '../vlad/encoder.ts';
import { currentModel, modelDigest } from '../vlad/model.ts';
import { reduce } from '../vlad/reduction.ts';
import { mirrorRows, rootSift, type Rows } from '../vlad/rows.ts';
import { packVector } from '../vlad/vector.ts';
import { colourHistogram, layoutOf } from './appearance.ts';
import type { Extractor } from './extractor.ts';
import { FEATURE_LIMIT, packFeatures } from './packed.ts';
import { sift } from './sift.ts';

/** Raise it with any change that makes stored descriptions unfit to compare with new ones. */
const METHOD_VERSION = 1;

export interface Described {
  features: Uint8Array;
  vector: Uint8Array;
  sharpness: number;
}

export function modelIdentity(): string {
  return `${METHOD_VERSION}-${modelDigest()}`;
}

async function extractorNamed(name: ExtractorName): Promise<Extractor> {
  return name === 'opencv' ? (await import('./opencv.ts')).loadOpenCvSift() : sift;
}

export async function describe(pixels: Pixels, extractor: ExtractorName): Promise<Described> {
  const { keypoints, descriptors } = (await extractorNamed(extractor))(pixels, FEATURE_LIMIT);
  const { codebook, cellHashing, featureHashing } = currentModel();
  const summarise = (rows: Rows): Assignments & { cells: Uint8Array } => {
    const assignments = codebook.assign(rows);
    return { ...assignments, cells: reduce(encode(rows, assignments, codebook), cellHashing) };
  };
  const rows = rootSift(descriptors);
  const [plain, mirrored] = [summarise(rows), summarise(mirrorRows(rows))];
  return {
    features: packFeatures({
      size: pixels,
      keypoints,
      hashes: featureHashing.hash(rows),
      words: plain.nearest,
      mirroredWords: mirrored.nearest,
    }),
    vector: packVector({
      layout: layoutOf(pixels),
      colour: colourHistogram(pixels),
      cells: plain.cells,
      mirroredCells: mirrored.cells,
    }),
    sharpness: sharpnessOf(pixels),
  };
}
