import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { imageOf, withVips } from '../../core/imaging/vips.ts';
import { jpeg, scene } from '../support/pictures.ts';
import { hasSamples, SHARED } from '../support/samples.ts';

/** Nothing here can encode HEIC or a camera's RAW, so only the samples have them. */
const SAMPLES = ['heic/IMG_2927.HEIC', 'raw/canon_eos_6d.dng', 'raw/imagemeta_head.CR2', 'avif/kimono.avif'];

const encode = (seed: number, suffix: string) =>
  withVips((vips) => imageOf(vips, scene(seed)).writeToBuffer(suffix), 'all');

/** Writes a different picture for each decoder that a package must hold, and returns their names. */
export async function writeFormats(folder: string) {
  const files: Record<string, Uint8Array> = {
    'generated.jpg': await jpeg(scene(11)),
    'generated.avif': await encode(12, '.avif[effort=0]'),
    'generated.jxl': await encode(13, '.jxl[effort=1]'),
  };
  for (const sample of hasSamples ? SAMPLES : [])
    files[basename(sample)] = readFileSync(join(SHARED, 'formats', sample));
  mkdirSync(folder, { recursive: true });
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  return Object.keys(files);
}
