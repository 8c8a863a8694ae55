import { colourHistogram, layoutOf } from '../features/appearance.ts';
import type { Extractor } from '../features/extractor.ts';
import { FEATURE_LIMIT, packFeatures } from '../features/packed.ts';
import { sift } from '../features/sift.ts';
import type { ExtractorName } from '../model/index.ts';
import type { Pixels } from '../model/picture.ts';
import type { Assignments } from './codebook.ts';
import { encode } from './encoder.ts';
import { currentModel, modelDigest } from './model.ts';
import { reduce } from './reduction.ts';
import { mirrorRows, rootSift, type Rows } from './rows.ts';
import { packVector } from './vector.ts';

/** Raise it with any change that makes stored descriptions unfit to compare with new ones. */
const METHOD_VERSION = 1;

export interface Described {
  features: Uint8Array;
  vector: Uint8Array;
}

export function modelIdentity(): string {
  return `${METHOD_VERSION}-${modelDigest()}`;
}

async function extractorNamed(name: ExtractorName): Promise<Extractor> {
  return name === 'opencv' ? (await import('../features/opencv.ts')).loadOpenCvSift() : sift;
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
  };
}
