// The parts of WebP, GIF, TIFF and JPEG XL files that are not their pictures.
import { brotliDecompressSync } from 'node:zlib';
import { boxesOf, chunksOf } from '../containers.ts';
import { Tiff } from '../tiff.ts';
import { withoutLabel } from './png-blocks.ts';
import type { Block } from './tag.ts';

const MAX_UNPACKED_BYTES = 16e6;

export function webpBlocks(bytes: Buffer): Block[] {
  const end = 8 + bytes.readUInt32LE(4);
  const blocks = chunksOf(bytes.subarray(0, end), 'webp').flatMap(({ type, body }): Block | Block[] => {
    if (/^(VP8[ LX]|ALPH|ANIM|ANMF|ICCP)$/.test(type)) return [];
    if (type === 'EXIF') return { kind: 'exif', bytes: withoutLabel(body) };
    return { kind: type === 'XMP ' ? 'xmp' : 'unknown', bytes: body };
  });
  return [...blocks, { kind: 'appended', bytes: bytes.subarray(end) }];
}

/** What follows the last thing that a directory points to was appended. */
export function tiffBlocks(bytes: Buffer): Block[] {
  const tiff = new Tiff(bytes);
  let end = tiff.endOfPictures();
  for (const directory of tiff.directories().values()) {
    for (const part of directory ? [directory, ...directory.entries] : []) end = Math.max(end, part.end);
  }
  return [
    { kind: 'exif', bytes },
    { kind: 'appended', bytes: bytes.subarray(end) },
  ];
}

export function jxlBlocks(bytes: Buffer): Block[] {
  // A bare codestream has no boxes.
  if (bytes[0] === 0xff) return [];
  const boxes = boxesOf(bytes);
  const blocks = boxes.flatMap((box): Block | Block[] => {
    const { type, body } = box.type === 'brob' ? unpacked(box.body) : box;
    if (/^(JXL |ftyp|jxl[clpi]|jbrd|free)$/.test(type)) return [];
    if (type === 'Exif' && body.length > 4) return { kind: 'exif', bytes: body.subarray(4 + body.readUInt32BE(0)) };
    return { kind: type === 'xml ' ? 'xmp' : 'unknown', bytes: body };
  });
  return [...blocks, { kind: 'appended', bytes: bytes.subarray(boxes.at(-1)?.end) }];
}

function unpacked(packed: Buffer): { type: string; body: Buffer } {
  try {
    const body = brotliDecompressSync(packed.subarray(4), { maxOutputLength: MAX_UNPACKED_BYTES });
    return { type: packed.toString('latin1', 0, 4), body };
  } catch {
    return { type: 'brob', body: packed };
  }
}

const GIF = { extension: 0x21, picture: 0x2c, end: 0x3b, timing: 0xf9, comment: 0xfe };
/** Looping, gamma and the colour profile. */
const GIF_ENCODING = /^(NETSCAPE2|ANIMEXTS1|ImageMagick|ICCRGBG1)/;

export function gifBlocks(bytes: Buffer): Block[] {
  const blocks: Block[] = [];
  const paletteBytes = (flags: number): number => (flags & 0x80 ? 3 << ((flags & 7) + 1) : 0);
  let at = 13 + paletteBytes(bytes[10]);
  while (bytes[at] === GIF.extension || bytes[at] === GIF.picture) {
    const label = bytes[at] === GIF.extension ? bytes[at + 1] : undefined;
    const start = label === undefined ? at + 11 + paletteBytes(bytes[at + 9]) : at + 2;
    const pieces: Buffer[] = [];
    for (at = start; bytes[at]; at += 1 + bytes[at]) {
      if (label !== undefined) pieces.push(bytes.subarray(at + 1, at + 1 + bytes[at]));
    }
    const [body, whole] = [Buffer.concat(pieces), bytes.subarray(start + 1, at++)];
    const name = body.toString('latin1', 0, 11);
    if (label === undefined || label === GIF.timing || GIF_ENCODING.test(name)) continue;
    // XMP is not cut into pieces. It has a tail instead, which any reader of pieces falls out of.
    if (name === 'XMP DataXMP') blocks.push({ kind: 'xmp', bytes: whole.subarray(name.length, -257) });
    else if (/^MGK(8BIM|IPTC)/.test(name)) blocks.push({ kind: 'iptc', bytes: body.subarray(name.length) });
    else blocks.push({ kind: label === GIF.comment ? 'comment' : 'unknown', bytes: body });
  }
  return [...blocks, { kind: 'appended', bytes: bytes.subarray(bytes[at] === GIF.end ? at + 1 : at) }];
}
