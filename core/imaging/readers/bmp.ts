import { checkSize } from '../limits.ts';
import type { OpenedPicture } from '../opened-picture.ts';
import { openSamples } from './samples.ts';

/** Offsets in the file. The profile's own offset counts from the information header. */
const AT = { fileBytes: 2, information: 14, width: 18, height: 22, colourSpace: 70, profile: 126, profileBytes: 130 };
const HEADER_BYTES = { windows: 40, withProfile: 124 };

export async function openBmp(bytes: Buffer): Promise<OpenedPicture> {
  const headerBytes = bytes.readUInt32LE(AT.information);
  if (headerBytes >= HEADER_BYTES.windows) {
    checkSize({ width: bytes.readInt32LE(AT.width), height: Math.abs(bytes.readInt32LE(AT.height)) }, 'whole');
  }
  const { decode } = await import('bmp-ts');
  const { width, height, data } = decode(bytes, { toRGBA: true, maxResolutionInMP: Infinity });
  // Where a file has no transparency, every fourth byte is zero.
  let hasAlpha = false;
  for (let at = 3; at < data.length && !hasAlpha; at += 4) hasAlpha = data[at] > 0;
  const bands = hasAlpha ? 4 : 3;
  const profile = headerBytes === HEADER_BYTES.withProfile ? profileOf(bytes) : undefined;
  const picture = await openSamples(
    'bmp',
    { width, height, colours: 'rgb', bands, hasAlpha, bits: 8, profile },
    (samples) => {
      for (let from = 0, to = 0; from < data.length; from += 4) {
        for (let band = 0; band < bands; band++) samples[to++] = data[from + band];
      }
    },
  );
  // Some writers leave the file's length out.
  const end = bytes.readUInt32LE(AT.fileBytes) || bytes.length;
  return { ...picture, cutOff: end > bytes.length, blocks: [{ kind: 'appended', bytes: bytes.subarray(end) }] };
}

function profileOf(bytes: Buffer): Buffer | undefined {
  if (bytes.toString('latin1', AT.colourSpace, AT.colourSpace + 4) !== 'DEBM') return undefined;
  const start = AT.information + bytes.readUInt32LE(AT.profile);
  return bytes.subarray(start, start + bytes.readUInt32LE(AT.profileBytes));
}
