import type { Pixels } from '../../core/imaging/index.ts';
import { NAMESPACES } from '../../core/imaging/tags/xmp.ts';
import { pixelsOf, withVips } from '../../core/imaging/vips.ts';

/** The mean absolute difference, in levels. */
export function difference(first: Pixels, second: Pixels) {
  if (first.width !== second.width || first.height !== second.height) return Infinity;
  let sum = 0;
  for (let at = 0; at < first.data.length; at++) sum += Math.abs(first.data[at] - second.data[at]);
  return sum / first.data.length;
}

/** The stored pixels as libjpeg gives them, with no profile or orientation applied. */
export function reference(jpeg: Uint8Array) {
  return withVips((vips) => pixelsOf(vips.Image.jpegloadBuffer(jpeg).colourspace('srgb')));
}

/** Puts a segment right after a JPEG's start marker. */
export function withSegment(jpeg: Uint8Array, marker: number, body: string | Uint8Array) {
  const bytes = Buffer.from(body);
  const start = Buffer.from([0xff, 0xd8, 0xff, marker, (bytes.length + 2) >> 8, (bytes.length + 2) & 255]);
  return Buffer.concat([start, bytes, jpeg.subarray(2)]);
}

export function withXmp(jpeg: Uint8Array, attributes: string, children = '') {
  const spaces = Object.entries(NAMESPACES)
    .filter(([prefix]) => !prefix.startsWith('xml'))
    .map(([prefix, uri]) => `xmlns:${prefix}="${uri}"`)
    .join(' ');
  const packet = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description ${spaces} ${attributes}>${children}</rdf:Description></rdf:RDF></x:xmpmeta>`;
  return withSegment(jpeg, 0xe1, `http://ns.adobe.com/xap/1.0/\0${packet}`);
}

/** A little-endian TIFF structure of one directory, whose tags each hold one number. */
export function tiffOf(tags: Record<number, number>, magic = 'II*\0') {
  const entries = Object.entries(tags);
  const bytes = Buffer.alloc(14 + 12 * entries.length);
  bytes.write(`${magic}\x08`, 'latin1');
  bytes.writeUInt16LE(entries.length, 8);
  for (const [index, [tag, value]] of entries.entries()) {
    [Number(tag), 3, 1, 0, value].forEach((word, at) => bytes.writeUInt16LE(word, 10 + 12 * index + 2 * at));
  }
  return bytes;
}
