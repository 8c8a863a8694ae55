// The versions that a full-size photo gets in real life, in three classes by what may become of them.
import { readFileSync } from 'node:fs';
import { decodeAt, fitWithin, readFacts, resize, type Pixels } from '../../core/imaging/index.ts';
import * as edits from '../support/edits.ts';
import { saved } from '../support/pictures.ts';

const jpeg = async (pixels, Q: number, options = {}) =>
  saved(await pixels, (image) => image.jpegsaveBuffer({ Q, ...options }));
const within = (photo: Pixels, side: number) => resize(photo, fitWithin(photo, side));

/** Lesser copies, which should be marked. */
export const LESSER = {
  cloud: (photo) => jpeg(photo, 65),
  messenger: (photo) => jpeg(within(photo, 1600), 75, { interlace: true, trellis_quant: true }),
  mail: (photo) => jpeg(edits.shrunk(photo, 0.55), 85),
  'web-export': (photo) => jpeg(edits.sharpened(within(photo, 2048), 0.4), 85),
  webp: (photo) => saved(within(photo, 1920), (image) => image.webpsaveBuffer({ Q: 78, effort: 1 })),
};

/** They only look better. They may go or stay, but must not displace the original. */
export const DERIVED = {
  enlarged: (photo) => jpeg(edits.shrunk(photo, 1.3), 92),
  'enlarged-sharpened': (photo) => jpeg(edits.sharpened(edits.shrunk(photo, 1.2), 1), 93),
  resaved: (photo) => jpeg(photo, 98),
  sharpened: (photo) => jpeg(edits.sharpened(photo, 0.7), 96),
  smoothed: (photo) => jpeg(edits.softened(photo, 0.7), 97),
  grain: (photo) => jpeg(edits.grainy(photo, 1, 8), 96),
};

/** Someone's work, which must stay. */
const RETOUCHED = {
  healed: (photo) => jpeg(edits.retouched(photo, 16), 92),
  redacted: (photo) => jpeg(edits.retouched(photo, 40, 5), 92),
  brightened: (photo) =>
    jpeg(
      edits.toned(photo, (value) => 255 * (value / 255) ** 0.92),
      95,
    ),
};

/** The photo's own bytes first, and then some of each class, by turns with its number. */
export async function fullSizeVersionsOf(path: string, number: number) {
  const bytes = readFileSync(path);
  const photo = await decodeAt(bytes, await readFacts(bytes));
  const files = new Map<string, Uint8Array>([['original', bytes]]);
  for (const [kinds, count] of [
    [LESSER, 2],
    [DERIVED, 2],
    [RETOUCHED, 1],
  ] as const) {
    const all = Object.entries(kinds);
    for (let turn = number * count; turn < (number + 1) * count; turn++) {
      const [kind, make] = all[turn % all.length];
      files.set(kind, await make(photo));
    }
  }
  return files;
}
