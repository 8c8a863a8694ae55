import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeAt, fitWithin, looksLikePicture, readFacts, type Pixels } from '../../core/imaging/index.ts';
import * as edits from '../support/edits.ts';
import { crop, jpeg, mirror, turn } from '../support/pictures.ts';

export const COPIES = { recompressed: (photo: Pixels) => photo, small: (photo: Pixels) => edits.shrunk(photo, 0.4) };
const EDITS = {
  quarter: (photo: Pixels) =>
    crop(photo, { x: photo.width / 3, y: photo.height / 5, width: photo.width / 2, height: photo.height / 2 }),
  mirrored: mirror,
  turned: turn,
  straightened: edits.straightened,
  graded: edits.graded,
  monochrome: edits.blackAndWhite,
  watermarked: edits.watermarked,
  framed: edits.framed,
};

export const photosIn = (folder: string) =>
  globSync('**/*', { cwd: folder })
    .filter(looksLikePicture)
    .sort()
    .map((name) => join(folder, name));

/** JPEG files by their kind, the `original` first. */
export async function versionsOf(path: string) {
  const bytes = readFileSync(path);
  const photo = await decodeAt(bytes, fitWithin(await readFacts(bytes), 1280));
  const files = new Map([['original', await jpeg(photo)]]);
  for (const [kind, change] of Object.entries({ ...COPIES, ...EDITS })) {
    files.set(kind, await jpeg(change(photo), { quality: 70 }));
  }
  return files;
}
