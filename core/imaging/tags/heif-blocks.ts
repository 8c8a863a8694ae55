// The parts of a HEIC or AVIF file that are not its pictures (ISO/IEC 14496-12 and 23008-12).
import { boxesOf, boxOf } from '../containers.ts';
import type { Block } from './tag.ts';

/** Coded and derived pictures. Those beside the main one count as frames and extras. */
const PICTURE_ITEMS = /^(hvc1|av01|avc1|vvc1|jpeg|j2k1|unci|grid|iden|iovl|tmap)$/;
const STRUCTURE_BOXES = /^(ftyp|meta|mdat|free|skip)$/;
/** A full box begins with its version and flags. */
const VERSION_BYTES = 4;

interface Item {
  id: Buffer;
  type: string;
  description: string;
  pieces: Buffer[];
}

const metaOf = (bytes: Buffer): Buffer => boxOf(bytes, 'meta')?.subarray(VERSION_BYTES) ?? Buffer.alloc(0);

/** The coded pictures, their properties, and which is made of which. References of kind `cdsc` attach the tags. */
export function heifPictureParts(bytes: Buffer): Buffer[] {
  const meta = metaOf(bytes);
  const pictures = itemsOf(bytes, meta).filter(({ type }) => PICTURE_ITEMS.test(type));
  const references = boxesOf(boxOf(meta, 'iref')?.subarray(VERSION_BYTES) ?? Buffer.alloc(0));
  const boxes = [
    ...boxesOf(meta).filter(({ type }) => type === 'pitm' || type === 'iprp'),
    ...references.filter(({ type }) => type !== 'cdsc'),
  ];
  return [
    ...pictures.flatMap(({ id, type, pieces }) => [id, Buffer.from(type), ...pieces]),
    ...boxes.map(({ body }) => body),
  ];
}

export function heifBlocks(bytes: Buffer): Block[] {
  const boxes = boxesOf(bytes);
  const meta = metaOf(bytes);
  let items: Block[];
  try {
    items = itemsOf(bytes, meta)
      .filter(({ type }) => !PICTURE_ITEMS.test(type))
      .map(blockOf);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    items = [{ kind: 'unknown', bytes: meta }];
  }
  const others = boxes.filter(({ type }) => !STRUCTURE_BOXES.test(type)).map(({ body }) => body);
  const appended = [...others, bytes.subarray(boxes.at(-1)?.end)];
  return [...items, ...auxiliaryKinds(meta), ...appended.map((part): Block => ({ kind: 'appended', bytes: part }))];
}

/** A `RangeError` says that a table is cut short. */
function itemsOf(file: Buffer, meta: Buffer): Item[] {
  const [list, locations] = [boxOf(meta, 'iinf'), boxOf(meta, 'iloc')];
  if (!list || !locations) return [];
  const extents = extentsOf(locations, [file, boxOf(meta, 'idat')]);
  return boxesOf(list.subarray(VERSION_BYTES + (list[0] ? 4 : 2))).map(({ body }) => {
    const idBytes = body[0] > 2 ? 4 : 2;
    const description = body.toString('latin1', VERSION_BYTES + idBytes + 2);
    const id = body.subarray(VERSION_BYTES, VERSION_BYTES + idBytes);
    return { id, type: description.slice(0, 4), description, pieces: extents.get(id.readUIntBE(0, idBytes)) ?? [] };
  });
}

function blockOf({ type, description, pieces }: Item): Block {
  const bytes = Buffer.concat(pieces);
  // EXIF data begins with the distance to its TIFF header.
  if (type === 'Exif' && bytes.length > 4) return { kind: 'exif', bytes: bytes.subarray(4 + bytes.readUInt32BE(0)) };
  return { kind: description.includes('application/rdf+xml') ? 'xmp' : 'unknown', bytes };
}

/** The pieces of each item. They lie in one of `sources`, by the item's construction method. */
function extentsOf(table: Buffer, sources: (Buffer | undefined)[]): Map<number, Buffer[]> {
  let at = VERSION_BYTES + 2;
  const next = (size: number): number => {
    at += size;
    return size === 8 ? Number(table.readBigUInt64BE(at - 8)) : size && table.readUIntBE(at - size, size);
  };
  const [version] = table;
  const [offsetBytes, lengthBytes, baseBytes] = [table[4] >> 4, table[4] & 15, table[5] >> 4];
  const [idBytes, indexBytes] = [version < 2 ? 2 : 4, version ? table[5] & 15 : 0];
  const extents = new Map<number, Buffer[]>();
  for (let left = next(idBytes); left > 0; left--) {
    const [id, method, , base, count] = [idBytes, version ? 2 : 0, 2, baseBytes, 2].map(next);
    const pieces = Array.from({ length: lengthBytes ? count : 1 }, () => {
      const [, offset, length] = [indexBytes, offsetBytes, lengthBytes].map(next);
      return sources[method & 15]?.subarray(base + offset, length ? base + offset + length : undefined) ?? [];
    });
    extents.set(id, pieces.flat());
  }
  return extents;
}

/** Mattes and maps, by the names of their kinds. Transparency is compared with the pixels. */
function auxiliaryKinds(meta: Buffer): Block[] {
  const properties = boxOf(boxOf(meta, 'iprp') ?? meta, 'ipco');
  return (properties ? boxesOf(properties) : [])
    .filter(({ type }) => type === 'auxC')
    .map(({ body }) => body.subarray(VERSION_BYTES, body.indexOf(0, VERSION_BYTES)))
    .filter((urn) => !/(auxid:1|alpha)$/.test(urn.toString('latin1')))
    .map((bytes) => ({ kind: 'unknown', bytes }));
}
