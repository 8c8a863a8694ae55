// Writes the metadata that other programs put into pictures.
import { crc32 } from 'node:zlib';
import { withSegment } from './support.ts';

/** Text, short numbers, fractions, plain bytes, or a nested directory. */
type Value = string | number[] | { fractions: number[] } | Buffer | { directory: Entries };
export type Entries = Record<number, Value>;

/** A TIFF structure. `gap` bytes lie before each value, which moves every offset. */
export function exifOf(entries: Entries, { little = true, gap = 0 } = {}) {
  const numbers = (size: number, values: number[]) => {
    const bytes = Buffer.alloc(size * values.length);
    values.forEach((value, at) => bytes[little ? 'writeUIntLE' : 'writeUIntBE'](value, size * at, size));
    return bytes;
  };
  const directory = (own: Entries, start: number): Buffer => {
    const rows = Object.entries(own);
    const table = [numbers(2, [rows.length])];
    let values = Buffer.alloc(0);
    for (const [tag, value] of rows) {
      const at = start + 6 + 12 * rows.length + values.length + gap;
      const [type, size, bytes] =
        typeof value === 'string'
          ? [2, 1, Buffer.from(`${value}\0`)]
          : Buffer.isBuffer(value)
            ? [7, 1, value]
            : Array.isArray(value)
              ? [3, 2, numbers(2, value)]
              : 'fractions' in value
                ? [5, 8, numbers(4, value.fractions)]
                : [4, 0, directory(value.directory, at)];
      const field = bytes.length > 4 ? numbers(4, [at]) : Buffer.concat([bytes], 4);
      table.push(numbers(2, [Number(tag), type]), numbers(4, [size ? bytes.length / size : 1]), field);
      if (bytes.length > 4) values = Buffer.concat([values, Buffer.alloc(gap), bytes]);
    }
    return Buffer.concat([...table, Buffer.alloc(4), values]);
  };
  return Buffer.concat([Buffer.from(little ? 'II' : 'MM'), numbers(2, [42]), numbers(4, [8]), directory(entries, 8)]);
}

export function withExifBlock(jpeg: Uint8Array, exif: Buffer) {
  return withSegment(jpeg, 0xe1, Buffer.concat([Buffer.from('Exif\0\0'), exif]));
}

/** Datasets of the application record, inside Photoshop's resources. */
export function withIptc(jpeg: Uint8Array, datasets: [number, string][], encoding: BufferEncoding = 'utf8') {
  const iptc = Buffer.concat(
    datasets.flatMap(([dataset, text]) => {
      const bytes = Buffer.from(text, encoding);
      return [Buffer.from([0x1c, 2, dataset, bytes.length >> 8, bytes.length]), bytes];
    }),
  );
  const head = Buffer.from('Photoshop 3.0\x008BIM\x04\x04\0\0\0\0\0\0', 'latin1');
  head.writeUInt32BE(iptc.length, head.length - 4);
  return withSegment(jpeg, 0xed, Buffer.concat([head, iptc]));
}

/** Puts a chunk before a PNG's last. */
export function withChunk(png: Uint8Array, type: string, body: string | Buffer) {
  const typed = Buffer.concat([Buffer.from(type), Buffer.from(body)]);
  const chunk = Buffer.concat([Buffer.alloc(4), typed, Buffer.alloc(4)]);
  chunk.writeUInt32BE(typed.length - 4);
  chunk.writeUInt32BE(crc32(typed), chunk.length - 4);
  return Buffer.concat([png.subarray(0, -12), chunk, png.subarray(-12)]);
}

export const bag = (name: string, ...items: string[]) =>
  `<${name}><rdf:Bag>${items.map((item) => `<rdf:li>${item}</rdf:li>`).join('')}</rdf:Bag></${name}>`;

export const alt = (name: string, text: string) =>
  `<${name}><rdf:Alt><rdf:li xml:lang="x-default">${text}</rdf:li></rdf:Alt></${name}>`;

export const face = (name: string) => `<mwg-rs:Regions rdf:parseType="Resource"><mwg-rs:RegionList><rdf:Bag>
  <rdf:li mwg-rs:Name="${name}" mwg-rs:Type="Face"/></rdf:Bag></mwg-rs:RegionList></mwg-rs:Regions>`;
