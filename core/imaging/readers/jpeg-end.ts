// Where a JPEG's picture ends, and what was appended to it begins.
import { VIDEO_BRANDS } from '../extras.ts';

export interface PictureEnd {
  at: number;
  /** A phone's panorama goes straight on to its trailer. A file that has neither is cut off. */
  shownBy: 'marker' | 'trailer' | 'nothing';
}

/** `from` is where its first scan's data begins. */
export function pictureEnd(bytes: Buffer, from: number): PictureEnd {
  const marker = bytes.indexOf('ffd9', from, 'hex');
  const at = marker < 0 ? bytes.length : marker + 2;
  if (marker >= 0 && at === bytes.length) return { at, shownBy: 'marker' };
  // A trailer's own data may happen to hold an end marker.
  const trailer = Math.min(samsungTrailer(bytes), video(bytes.subarray(0, at), from));
  if (trailer > from && trailer < at) return { at: trailer, shownBy: 'trailer' };
  return { at, shownBy: marker < 0 ? 'nothing' : 'marker' };
}

/** Its directory comes last, and gives each block's distance back from there. */
function samsungTrailer(bytes: Buffer): number {
  const isThere = /(SEFT|QDIOBS)$/.test(bytes.toString('latin1', bytes.length - 6));
  const directory = isThere ? bytes.lastIndexOf('SEFH') : -1;
  if (directory < 0 || directory + 12 > bytes.length) return Infinity;
  let start = directory;
  const end = Math.min(directory + 12 * (1 + bytes.readUInt32LE(directory + 8)), bytes.length - 11);
  for (let entry = directory + 12; entry < end; entry += 12) {
    start = Math.min(start, directory - bytes.readUInt32LE(entry + 4));
  }
  return start;
}

/** An MP4 file begins with the length of its first box, and then that box's type. */
function video(bytes: Buffer, from: number): number {
  for (let at = bytes.indexOf('ftyp', from); at >= 0; at = bytes.indexOf('ftyp', at + 1)) {
    if (VIDEO_BRANDS.some((brand) => bytes.toString('latin1', at, at + brand.length) === brand)) return at - 4;
  }
  return Infinity;
}
