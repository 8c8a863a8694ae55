// Hands a picture that was unpacked elsewhere to wasm-vips, as a plain TIFF, so that it is treated like any other.
import type { Format, Size } from '../../model/picture.ts';
import type { OpenedPicture } from '../opened-picture.ts';
import { TAG, TYPE } from '../tiff.ts';
import { openGeneral } from './general.ts';

const PHOTOMETRICS = { grey: 1, rgb: 2, cmyk: 5 };
const MORE_TAGS = { samplesPerPixel: 277, rowsPerStrip: 278, extraSamples: 338, sampleFormat: 339, profile: 34675 };
const [SHORT, FLOAT_FORMAT, UNASSOCIATED_ALPHA] = [3, 3, 2];
/** For the header and the directory. */
const HEAD_BYTES = 256;

export interface Layout extends Size {
  colours: keyof typeof PHOTOMETRICS;
  /** With the alpha, which comes last. */
  bands: number;
  hasAlpha: boolean;
  /** 32 bits are a float. */
  bits: number;
  profile?: Buffer;
}

/** `fill` writes the pixels' samples, big-endian, row after row. */
export async function openSamples(
  format: Format,
  { width, height, colours, bands, hasAlpha, bits, profile = Buffer.alloc(0) }: Layout,
  fill: (samples: Buffer) => void,
): Promise<OpenedPicture> {
  const [start, length] = [HEAD_BYTES + profile.length, (width * height * bands * bits) / 8];
  const entries: (false | [tag: number, type: number, value: number, count?: number])[] = [
    [TAG.width, TYPE.long, width],
    [TAG.height, TYPE.long, height],
    [TAG.bitsPerSample, SHORT, bits],
    [TAG.photometric, SHORT, PHOTOMETRICS[colours]],
    [TAG.stripOffsets, TYPE.long, start],
    [MORE_TAGS.samplesPerPixel, SHORT, bands],
    [MORE_TAGS.rowsPerStrip, TYPE.long, height],
    [TAG.stripLengths, TYPE.long, length],
    hasAlpha && [MORE_TAGS.extraSamples, SHORT, UNASSOCIATED_ALPHA],
    bits === 32 && [MORE_TAGS.sampleFormat, SHORT, FLOAT_FORMAT],
    profile.length > 4 && [MORE_TAGS.profile, TYPE.undefined, HEAD_BYTES, profile.length],
  ];
  const present = entries.filter((entry) => entry !== false);
  const tiff = Buffer.alloc(start + length);
  let at = tiff.writeUInt16BE(present.length, tiff.write('MM\0*\0\0\0\x08', 'latin1'));
  for (const [tag, type, value, count = 1] of present) {
    at = tiff.writeUInt32BE(count, tiff.writeUInt16BE(type, tiff.writeUInt16BE(tag, at)));
    at = tiff.writeUInt32BE(type === SHORT ? value * 0x10000 : value, at);
  }
  profile.copy(tiff, HEAD_BYTES);
  fill(tiff.subarray(start));
  return { ...(await openGeneral(tiff, 'tiff')), format, blocks: [] };
}
