// What a file's facts and name say about it, before its pixels are compared with another's.
import type { Facts, Format } from '../model/picture.ts';
import { tagCount } from '../model/tags.ts';
import { hasOwnTables, isUnedited } from '../model/claims.ts';
import { copyMarksIn, isNamedByPerson } from './names.ts';
import { ranked, type Criterion } from './ranking.ts';
import type { Picture, StoredFile } from './types.ts';

export const WHOLE: Criterion<Picture> = ['whole', ({ facts }) => !facts.damaged];
export const FROM_CAMERA: Criterion<Picture> = ['from-camera', ({ facts }) => facts.fromCamera];
export const METADATA: Criterion<Picture> = ['most-metadata', ({ facts }) => metadataCount(facts)];

export const RAW: Criterion<Picture> = ['raw-file', ({ facts }) => facts.format === 'raw'];
export const UNEDITED: Criterion<Picture> = ['unedited', ({ facts }) => isUnedited(facts)];

/** A guess, which comparing the files can overturn. */
export const LIKELY_FIRST: Criterion<Picture>[] = [
  ['most-detail', ({ facts }) => pixelCount(facts)],
  ['no-editor', ({ facts }) => !facts.edited],
  ['own-tables', ({ facts }) => hasOwnTables(facts)],
];

const LEAST_COMPRESSED: Criterion<Picture> = ['best-quality', ({ facts }) => -coarseness(facts)];

export const NAME_AND_AGE: Criterion<StoredFile>[] = [
  ['named-by-person', ({ path }) => isNamedByPerson(path)],
  ['plainest-name', ({ path }) => -copyMarksIn(path)],
  ['oldest', ({ modifiedAt }) => -modifiedAt],
  ['shortest-path', ({ path }) => -path.length],
];

/** For formats that don't tell: the mean quantisation step of a JPEG that typically loses as much. */
const TYPICAL_STEP: Partial<Record<Format, number>> = { jpeg: 20, webp: 30, tiff: 20, gif: 100 };

/** The pictures in the order in which they are likely to be the original. */
export function likeliestFirst(pictures: Picture[]): Picture[] {
  return ranked(
    pictures,
    [WHOLE, RAW, FROM_CAMERA, UNEDITED, ...LIKELY_FIRST, LEAST_COMPRESSED, METADATA],
    ({ hash }) => hash,
  );
}

export function pixelCount({ width, height }: Facts): number {
  return width * height;
}

/** HEIC, AVIF and JPEG XL count as the finest: a JPEG or PNG of the same size is most often their export. */
export function coarseness({ format, quantisation, lossless }: Facts): number {
  if (quantisation) return quantisation.reduce((sum, step) => sum + step) / quantisation.length;
  return lossless && format !== 'gif' ? 0.5 : (TYPICAL_STEP[format] ?? 0);
}

export function metadataCount({ tags }: Facts): number {
  return tagCount(tags);
}
