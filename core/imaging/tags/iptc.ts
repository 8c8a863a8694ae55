// IPTC's datasets (IIM 4.2), and the Photoshop resources that they usually come in.
import { digestOf, textOf, unknown, type Block, type Tag } from './tag.ts';

const DATASET_MARKER = 0x1c;
const APPLICATION_RECORD = 2;
/** As `record:dataset`: the records' versions, and the character set. */
const ENCODING_DATASETS = ['1:0', '1:90', '2:0'];

const NESTED: Record<number, Block['kind'] | undefined> = { 0x404: 'iptc', 0x422: 'exif', 0x424: 'xmp' };
/** Resolution, two thumbnails, JPEG quality, colour profile, program version, IPTC digest and pixel shape. */
const ENCODING_RESOURCES = [0x3ed, 0x409, 0x40c, 0x406, 0x40f, 0x421, 0x425, 0x428];

export function iptcTags(bytes: Buffer): Tag[] {
  const tags: Tag[] = [];
  let at = 0;
  while (at + 5 <= bytes.length && bytes[at] === DATASET_MARKER) {
    const [record, dataset, end] = [bytes[at + 1], bytes[at + 2], at + 5 + bytes.readUInt16BE(at + 3)];
    if (end > bytes.length) break;
    const name = `iptc.${record === APPLICATION_RECORD ? '' : `${record}:`}${dataset}`;
    const value = textOf(bytes.subarray(at + 5, end));
    if (!ENCODING_DATASETS.includes(`${record}:${dataset}`)) tags.push({ name, value });
    at = end;
  }
  return [...tags, ...unknown(bytes.subarray(at))];
}

/** Its tags, and the blocks of other kinds that it holds. */
export function photoshopTags(bytes: Buffer): { tags: Tag[]; nested: Block[] } {
  const { resources, rest } = resourcesOf(bytes);
  const [tags, nested]: [Tag[], Block[]] = [unknown(rest), []];
  for (const { id, body } of resources) {
    const kind = NESTED[id];
    if (kind) nested.push({ kind, bytes: body });
    else if (!ENCODING_RESOURCES.includes(id)) tags.push({ name: `photoshop.${id}`, value: digestOf(body) });
  }
  return { tags, nested };
}

/** `rest` is what follows the last whole one. */
export function resourcesOf(bytes: Buffer): { resources: { id: number; body: Buffer }[]; rest: Buffer } {
  const resources = [];
  const even = (length: number): number => length + (length % 2);
  let at = 0;
  while (at + 12 <= bytes.length && bytes.toString('latin1', at, at + 4) === '8BIM') {
    const start = at + 6 + even(1 + bytes[at + 6]) + 4;
    const length = start > bytes.length ? Infinity : bytes.readUInt32BE(start - 4);
    if (start + length > bytes.length) break;
    resources.push({ id: bytes.readUInt16BE(at + 4), body: bytes.subarray(start, start + length) });
    at = start + even(length);
  }
  return { resources, rest: bytes.subarray(at) };
}
