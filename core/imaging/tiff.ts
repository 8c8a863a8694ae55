// The TIFF structure, which EXIF blocks, maker notes and most RAW files have too. Nothing is read outside the bytes.

export const TAG = {
  width: 256,
  height: 257,
  bitsPerSample: 258,
  compression: 259,
  photometric: 262,
  stripOffsets: 273,
  stripLengths: 279,
  tileOffsets: 324,
  tileLengths: 325,
  subDirectories: 330,
  previewOffset: 513,
  previewLength: 514,
  exifDirectory: 34665,
  gpsDirectory: 34853,
  layers: 37724,
  exifWidth: 40962,
  exifHeight: 40963,
  interoperabilityDirectory: 40965,
  dngVersion: 50706,
  cropSize: 50720,
} as const;

export const TYPE = { byte: 1, text: 2, long: 4, rational: 5, undefined: 7, signedRational: 10, directory: 13 };
const SIGNED_TYPES = [6, 8, 9, 10, 17];
const FLOAT_TYPES = [11, 12];
/** The bytes of one value, by its type. */
const VALUE_BYTES = [0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8];
const BIG_TIFF = 43;
/** Far more than any real file has. */
const LIMITS = { entries: 1000, directories: 64 };

export interface TiffEntry {
  tag: number;
  type: number;
  /** Where its values begin and end. The end may lie past the bytes. */
  start: number;
  end: number;
}

export interface TiffDirectory {
  entries: TiffEntry[];
  /** The offset of the next in its chain, or 0. */
  next: number;
  end: number;
}

export class Tiff {
  readonly bytes: Buffer;
  readonly isLittleEndian: boolean;
  /** The bytes of an offset. */
  readonly #word: number;

  /** Give the byte order for bytes that have no header. */
  constructor(bytes: Buffer, isLittleEndian?: boolean) {
    this.bytes = bytes;
    this.isLittleEndian = isLittleEndian ?? bytes[0] === 0x49;
    this.#word = isLittleEndian === undefined && this.#integer(2, 2) === BIG_TIFF ? 8 : 4;
  }

  get firstOffset(): number {
    return this.#integer(this.#word, this.#word);
  }

  /** Undefined where no whole directory lies. */
  directoryAt(offset: number): TiffDirectory | undefined {
    const word = this.#word;
    const [countBytes, entryBytes] = [word === 8 ? 8 : 2, 4 + 2 * word];
    const count = this.#integer(offset, countBytes);
    const last = offset + countBytes + count * entryBytes;
    if (count > LIMITS.entries || last > this.bytes.length) return undefined;
    const entries = Array.from({ length: count }, (_, index) => {
      const at = offset + countBytes + index * entryBytes;
      const type = this.#integer(at + 2, 2);
      const length = (VALUE_BYTES[type] ?? 0) * this.#integer(at + 4, word);
      const start = length > word ? this.#integer(at + 4 + word, word) : at + 4 + word;
      return { tag: this.#integer(at, 2), type, start, end: start + length };
    });
    return { entries, next: this.#integer(last, word), end: last + word };
  }

  /** All directories by their offsets, nested ones too, the first one first. Undefined for one that isn't there. */
  directories(): Map<number, TiffDirectory | undefined> {
    const nesting: number[] = [TAG.subDirectories, TAG.exifDirectory, TAG.gpsDirectory, TAG.interoperabilityDirectory];
    const found = new Map<number, TiffDirectory | undefined>();
    const offsets = new Set([this.firstOffset]);
    for (const offset of offsets) {
      if (!offset || found.size === LIMITS.directories) continue;
      const directory = this.directoryAt(offset);
      found.set(offset, directory);
      const pointers = directory?.entries.filter(({ tag }) => nesting.includes(tag)) ?? [];
      for (const nested of pointers.flatMap((entry) => this.numbers(entry, LIMITS.directories))) offsets.add(nested);
      offsets.add(directory?.next ?? 0);
    }
    return found;
  }

  bytesOf({ start, end }: TiffEntry): Buffer {
    return this.bytes.subarray(start, end);
  }

  /** Those of its first values that lie within the bytes. A fraction over zero is zero. */
  numbers(entry: TiffEntry, limit = Infinity): number[] {
    const { type, start } = entry;
    const size = VALUE_BYTES[type];
    const integer = (at: number, bytes: number): number => {
      const value = this.#integer(at, bytes);
      return SIGNED_TYPES.includes(type) && value >= 2 ** (8 * bytes - 1) ? value - 2 ** (8 * bytes) : value;
    };
    const count = size ? Math.floor(this.bytesOf(entry).length / size) : 0;
    return Array.from({ length: Math.min(count, limit) }, (_, index) => {
      const at = start + index * size;
      if (FLOAT_TYPES.includes(type)) return this.#float(at, size);
      if (type !== TYPE.rational && type !== TYPE.signedRational) return integer(at, size);
      return integer(at, 4) / (integer(at + 4, 4) || Infinity);
    });
  }

  isCutOff(): boolean {
    const lacksDirectory = [...this.directories()].some(([at, found]) => !found && at + 2 > this.bytes.length);
    return lacksDirectory || this.endOfPictures() > this.bytes.length;
  }

  /** Where the last picture's data ends. Past the bytes, if the file is cut off. */
  endOfPictures(): number {
    let end = 0;
    for (const directory of this.directories().values()) {
      const all = (tag: number): number[] =>
        directory?.entries.flatMap((entry) => (entry.tag === tag ? this.numbers(entry) : [])) ?? [];
      const parts = [
        [TAG.stripOffsets, TAG.stripLengths],
        [TAG.tileOffsets, TAG.tileLengths],
        [TAG.previewOffset, TAG.previewLength],
      ];
      for (const [offsets, lengths] of parts.map((tags) => tags.map(all))) {
        offsets.forEach((offset, index) => (end = Math.max(end, offset + (lengths[index] ?? 0))));
      }
    }
    return end;
  }

  #integer(at: number, size: number): number {
    const { bytes, isLittleEndian } = this;
    if (at + size > bytes.length) return 0;
    if (size === 8) return Number(isLittleEndian ? bytes.readBigUInt64LE(at) : bytes.readBigUInt64BE(at));
    return isLittleEndian ? bytes.readUIntLE(at, size) : bytes.readUIntBE(at, size);
  }

  #float(at: number, size: number): number {
    const view = new DataView(this.bytes.buffer, this.bytes.byteOffset + at, size);
    return size === 4 ? view.getFloat32(0, this.isLittleEndian) : view.getFloat64(0, this.isLittleEndian);
  }
}

/** Each tag's first few numbers. */
export type Directory = Map<number, number[]>;

/** The directories of a TIFF or BigTIFF structure, nested ones too, with the first one first. */
export function directoriesOf(bytes: Buffer): Directory[] {
  const tiff = new Tiff(bytes);
  return [...tiff.directories().values()].flatMap((directory) =>
    directory?.entries.length ? new Map(directory.entries.map((entry) => [entry.tag, tiff.numbers(entry, 8)])) : [],
  );
}
