// The parts of a JPEG that are not its picture.
import { MARKER, segmentAt, type JpegHeader, type Segment } from '../readers/jpeg-header.ts';
import type { Block } from './tag.ts';

const [FIRST_APPLICATION, LAST_APPLICATION, COMMENT] = [0xe0, 0xef, 0xfe];
const MAX_SEGMENT_BYTES = 0x10001;

/** By how a segment begins. */
const LABELS: [RegExp, Block['kind']][] = [
  [/^Exif\0./s, 'exif'],
  [/^http:\/\/ns\.adobe\.com\/xap\/1\.0\/\0/, 'xmp'],
  [/^Photoshop 3\.0\0/, 'photoshop'],
];
/** A packet too long for one segment: its digest, its length and this part's offset follow the label. */
const EXTENDED_XMP = /^http:\/\/ns\.adobe\.com\/xmp\/extension\/\0.{40}/s;
/** Resolution and thumbnail, colour profile, the index of appended pictures, colour transform, and quality. */
const ENCODING = /^(JFIF|JFXX|ICC_PROFILE\0|MPF\0|Adobe.{7}$|Ducky\0.{9}$)/s;
const LABEL_BYTES = 80;

/** `end` is where the picture ends. */
export function jpegBlocks(bytes: Buffer, header: JpegHeader, end: number): Block[] {
  const blocks: Block[] = [];
  /** Programs join and split these anew, so each is taken as one. */
  const joined = new Map<string, { kind: Block['kind']; parts: Buffer[] }>();
  const join = (key: string, kind: Block['kind'], part: Buffer): void => {
    if (!joined.get(key)?.parts.push(part)) joined.set(key, { kind, parts: [part] });
  };
  for (const { marker, body } of [...header.segments, ...segmentsAmongScans(bytes.subarray(0, end), header)]) {
    if (marker === COMMENT) blocks.push({ kind: 'comment', bytes: body });
    if (marker < FIRST_APPLICATION || marker > LAST_APPLICATION) continue;
    const start = body.toString('latin1', 0, LABEL_BYTES);
    const after = (label: RegExp): Buffer => body.subarray(label.exec(start)?.[0].length);
    const [label, kind] = LABELS.find(([pattern]) => pattern.test(start)) ?? [];
    if (label && kind === 'photoshop') join(kind, kind, after(label));
    else if (label && kind) blocks.push({ kind, bytes: after(label) });
    else if (EXTENDED_XMP.test(start)) join('extended', 'xmp', after(EXTENDED_XMP));
    else if (!ENCODING.test(start)) join(String(marker), 'unknown', body);
  }
  for (const { kind, parts } of joined.values()) blocks.push({ kind, bytes: Buffer.concat(parts) });
  return [...blocks, { kind: 'appended', bytes: bytes.subarray(end) }];
}

/** A file of one scan can have them only at its end, which spares a search through all of its data. */
function segmentsAmongScans(picture: Buffer, header: JpegHeader): Segment[] {
  const from = header.coding === 'progressive' ? header.end : Math.max(header.end, picture.length - MAX_SEGMENT_BYTES);
  const segments: Segment[] = [];
  for (let one = segmentAt(picture, from); one && one.marker !== MARKER.end; one = segmentAt(picture, one.end)) {
    segments.push(one);
  }
  return segments;
}
