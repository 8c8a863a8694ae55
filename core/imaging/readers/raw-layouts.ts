// What each kind of RAW container says of its photo, and whether its sensor data is all there.
import { boxesOf, boxOf } from '../containers.ts';
import type { Block } from '../tags/tag.ts';
import { directoriesOf, Tiff } from '../tiff.ts';

export interface RawLayout {
  /** The TIFF structures that describe the photo. */
  structures: Buffer[];
  /** Tags that are kept in some other way. */
  blocks?: Block[];
  /** Width and height, where the container has them. */
  sides?: number[];
  orientation?: number;
  cutOff: boolean;
  /** Where to look for previews, if not in the file as it is. */
  previews?: Buffer;
}

/** EXIF's orientation, by the degrees to turn clockwise. */
const ORIENTATIONS: Record<number, number | undefined> = { 0: 1, 90: 6, 180: 3, 270: 8 };

const LAYOUTS: [RegExp, (bytes: Buffer) => RawLayout][] = [
  [/^FUJI/, fuji],
  [/^II.{4}HEAP/s, canonHeap],
  [/^IIU/, panasonic],
  [/^(II|MM)/, tiff],
  [/^\0MRM/, minolta],
  [/^FOVb/, sigma],
];

export function layoutOf(bytes: Buffer): RawLayout {
  const start = bytes.toString('latin1', 0, 16);
  return (LAYOUTS.find(([signature]) => signature.test(start))?.[1] ?? canonBoxes)(bytes);
}

/** Zero past the end. */
function long(bytes: Buffer, at: number, order: 'LE' | 'BE'): number {
  return at >= 0 && at + 4 <= bytes.length ? bytes[`readUInt32${order}`](at) : 0;
}

/** DNG, CR2, NEF, ARW, ORF, PEF and most others. */
function tiff(bytes: Buffer): RawLayout {
  return { structures: [bytes], cutOff: new Tiff(bytes).isCutOff() };
}

const PANASONIC = { sides: [2, 3], borders: [4, 5, 6, 7], format: 0x2d, offset: 0x118, lastOfFixedRate: 7 };

/** RW2 gives no length for its data, but packs at most 14 pixels into 16 bytes until its latest format. */
function panasonic(bytes: Buffer): RawLayout {
  const [first] = directoriesOf(bytes);
  const number = (tag: number): number => first?.get(tag)?.[0] ?? 0;
  const [top, left, bottom, right] = PANASONIC.borders.map(number);
  const [width, height] = PANASONIC.sides.map(number);
  const least = number(PANASONIC.format) <= PANASONIC.lastOfFixedRate ? Math.floor((width * height) / 14) * 16 : 0;
  const cutOff = number(PANASONIC.offset) + least > bytes.length;
  return { structures: [bytes], sides: [right - left, bottom - top], cutOff };
}

const FUJI = { records: 92, sensor: 100, croppedSize: 0x111, sensorSize: 0x100 };

/** RAF has only the EXIF block of its JPEG. Its header gives each part's offset and length. */
function fuji(bytes: Buffer): RawLayout {
  const part = (at: number): number[] => [long(bytes, at, 'BE'), long(bytes, at, 'BE') + long(bytes, at + 4, 'BE')];
  const records = bytes.subarray(...part(FUJI.records)).subarray(4);
  const sizes = new Map<number, number[]>();
  for (let at = 0; at + 8 <= records.length; at += 4 + records.readUInt16BE(at + 2)) {
    sizes.set(records.readUInt16BE(at), [records.readUInt16BE(at + 6), records.readUInt16BE(at + 4)]);
  }
  return {
    structures: [bytes.subarray(bytes.indexOf('Exif\0\0') + 6)],
    sides: sizes.get(FUJI.croppedSize) ?? sizes.get(FUJI.sensorSize),
    cutOff: part(FUJI.sensor)[1] > bytes.length,
  };
}

/** CR3. */
function canonBoxes(bytes: Buffer): RawLayout {
  const boxes = boxesOf(bytes);
  const canon = boxOf(boxOf(bytes, 'moov') ?? bytes, 'uuid')?.subarray(16);
  return {
    structures: canon ? boxesOf(canon).flatMap(({ type, body }) => (/CMT[12]/.test(type) ? [body] : [])) : [],
    cutOff: boxes.some(({ cutOff }) => cutOff) || !boxes.some(({ type }) => type === 'mdat'),
  };
}

const HEAP = { sensor: 0x2005, camera: 0x080a, time: 0x180e, picture: 0x1810, maxRecords: 1000 };

/** CRW: heaps of records, each with its table at its end (CIFF 1.0). A file that is cut off has lost the first. */
function canonHeap(bytes: Buffer): RawLayout {
  const records = new Map<number, Buffer>();
  const heaps = [bytes.subarray(long(bytes, 2, 'LE'))];
  for (const heap of heaps) {
    const table = heap.subarray(long(heap, heap.length - 4, 'LE'), -4);
    const count = table.length < 2 ? 0 : Math.min(table.readUInt16LE(0), (table.length - 2) / 10, HEAP.maxRecords);
    for (let index = 1; index <= count; index++) {
      const at = 10 * index - 8;
      const [type, length, offset] = [table.readUInt16LE(at), long(table, at + 2, 'LE'), long(table, at + 6, 'LE')];
      if (offset + length > heap.length || records.has(type)) continue;
      records.set(type, heap.subarray(offset, offset + length));
      if ([0x28, 0x30].includes(type >> 8)) heaps.push(heap.subarray(offset, offset + length));
    }
  }
  const record = (type: number): Buffer => records.get(type) ?? Buffer.alloc(0);
  const [Make, Model = ''] = record(HEAP.camera).toString('latin1').split('\0');
  // The camera's clock, counted as if it were in Greenwich.
  const DateTimeOriginal = new Date(1000 * long(record(HEAP.time), 0, 'LE')).toISOString().slice(0, 19);
  const [width, height, , degrees] = [0, 4, 8, 12].map((at) => long(record(HEAP.picture), at, 'LE') | 0);
  return {
    structures: [],
    blocks: Object.entries({ Make, Model, DateTimeOriginal }).map(([name, text]) => ({
      kind: 'text',
      name: `exif.${name}`,
      bytes: Buffer.from(text),
    })),
    sides: [width, height],
    orientation: ORIENTATIONS[(degrees + 360) % 360],
    cutOff: !records.has(HEAP.sensor),
  };
}

const FIRST_TABLE_MARKER = 0xdb;

/** MRW: named blocks, and then the sensor's values, uncompressed. */
function minolta(bytes: Buffer): RawLayout {
  const blocks = new Map<string, Buffer>();
  const end = 8 + long(bytes, 4, 'BE');
  for (let at = 8; at < Math.min(end, bytes.length) && blocks.size < 100; at += 8 + long(bytes, at + 4, 'BE')) {
    blocks.set(bytes.toString('latin1', at + 1, at + 4), bytes.subarray(at + 8));
  }
  const sizes = blocks.get('PRD') ?? Buffer.alloc(0);
  const [rows, columns, height, width] = [8, 10, 12, 14].map((at) => long(sizes, at, 'BE') >>> 16);
  // Minolta overwrites the first byte of its preview.
  const previews = Buffer.from(bytes.subarray(0, end));
  for (let at = previews.indexOf('d8ff', 1, 'hex'); at > 0; at = previews.indexOf('d8ff', at + 1, 'hex')) {
    // Within a JPEG's own data, only a zero or a restart marker follows.
    if (previews[at + 2] < FIRST_TABLE_MARKER) continue;
    previews[at - 1] = 0xff;
  }
  return {
    previews,
    structures: [blocks.get('TTW') ?? []].flat(),
    sides: [width, height],
    cutOff: end + (rows * columns * (sizes[16] ?? 0)) / 8 > bytes.length,
  };
}

/** X3F: its last four bytes point to its directory. Its preview has the tags. */
function sigma(bytes: Buffer): RawLayout {
  const directory = long(bytes, bytes.length - 4, 'LE');
  return { structures: [], cutOff: bytes.toString('latin1', directory, directory + 4) !== 'SECd' };
}
