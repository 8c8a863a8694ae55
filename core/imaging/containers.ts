// The structures that several formats share. Reading stops quietly at anything that points outside the file.

export interface Box {
  type: string;
  body: Buffer;
  /** The file ends before the box does. */
  cutOff: boolean;
}

/** The boxes at one level of an ISO base media file: HEIC, AVIF, CR3 or JPEG XL. */
export function boxesOf(bytes: Buffer): Box[] {
  const boxes: Box[] = [];
  for (let at = 0; at + 8 <= bytes.length && boxes.length < 1000;) {
    const short = bytes.readUInt32BE(at);
    const header = short === 1 && at + 16 <= bytes.length ? 16 : 8;
    const size = header === 16 ? Number(bytes.readBigUInt64BE(at + 8)) : short || bytes.length - at;
    if (size < header) break;
    const type = bytes.toString('latin1', at + 4, at + 8);
    boxes.push({ type, body: bytes.subarray(at + header, at + size), cutOff: at + size > bytes.length });
    at += size;
  }
  return boxes;
}

export function boxOf(bytes: Buffer, type: string): Buffer | undefined {
  return boxesOf(bytes).find((box) => box.type === type)?.body;
}

/** The chunks of a PNG or WebP file, by their type. Of several with one type, the first. */
export function chunksOf(bytes: Buffer, format: 'png' | 'webp'): Map<string, Buffer> {
  const png = format === 'png';
  const chunks = new Map<string, Buffer>();
  for (let at = png ? 8 : 12; at + 8 <= bytes.length;) {
    const size = png ? bytes.readUInt32BE(at) : bytes.readUInt32LE(at + 4);
    const type = png ? bytes.toString('latin1', at + 4, at + 8) : bytes.toString('latin1', at, at + 4);
    if (!chunks.has(type)) chunks.set(type, bytes.subarray(at + 8, at + 8 + size));
    at += 8 + size + (png ? 4 : size % 2);
  }
  return chunks;
}

/** Each tag's first few numbers. Tags of other types are present and empty. */
export type Directory = Map<number, number[]>;

export const TAG = {
  width: 256,
  height: 257,
  bitsPerSample: 258,
  compression: 259,
  photometric: 262,
  stripOffsets: 273,
  tileOffsets: 324,
  subDirectories: 330,
  exifDirectory: 34665,
  layers: 37724,
  exifWidth: 40962,
  exifHeight: 40963,
  dngVersion: 50706,
  cropSize: 50720,
} as const;

/** Bytes in a number of each TIFF type: short, long, rational, directory, long8 and directory8. */
const NUMBER_BYTES: Record<number, number | undefined> = { 3: 2, 4: 4, 5: 8, 13: 4, 16: 8, 18: 8 };

/** The directories of a TIFF or BigTIFF structure, nested ones too, with the first one first. */
export function directoriesOf(bytes: Buffer): Directory[] {
  const little = bytes[0] === 0x49;
  const read = (at: number, size: number): number => {
    if (at + size > bytes.length) return 0;
    if (size === 8) return Number(little ? bytes.readBigUInt64LE(at) : bytes.readBigUInt64BE(at));
    return little ? bytes.readUIntLE(at, size) : bytes.readUIntBE(at, size);
  };
  const [word, countBytes] = read(2, 2) === 43 ? [8, 8] : [4, 2];
  const entryBytes = 4 + 2 * word;
  const directories: Directory[] = [];
  const offsets = new Set([read(word, word)]);
  for (const offset of offsets) {
    const count = read(offset, countBytes);
    if (!offset || !count || count > 1000 || directories.length === 64) continue;
    const directory: Directory = new Map();
    let at = offset + countBytes;
    for (const end = at + count * entryBytes; at < end; at += entryBytes) {
      const [type, length] = [read(at + 2, 2), read(at + 4, word)];
      const size = NUMBER_BYTES[type] ?? 0;
      const start = size * length > word ? read(at + 4 + word, word) : at + 4 + word;
      const number = (place: number): number =>
        type === 5 ? read(place, 4) / (read(place + 4, 4) || 1) : read(place, size);
      const numbers = Array.from({ length: size && Math.min(length, 8) }, (_, index) => number(start + index * size));
      directory.set(read(at, 2), numbers);
    }
    directories.push(directory);
    const nested = [TAG.subDirectories, TAG.exifDirectory].flatMap((tag) => directory.get(tag) ?? []);
    for (const next of [...nested, read(at, word)]) offsets.add(next);
  }
  return directories;
}
