// The structures that several formats share. Reading stops quietly at anything that points outside the file.

export interface Box {
  type: string;
  body: Buffer;
  end: number;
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
    boxes.push({
      type,
      body: bytes.subarray(at + header, at + size),
      end: at + size,
      cutOff: at + size > bytes.length,
    });
    at += size;
  }
  return boxes;
}

export function boxOf(bytes: Buffer, type: string): Buffer | undefined {
  return boxesOf(bytes).find((box) => box.type === type)?.body;
}

export interface Chunk {
  type: string;
  body: Buffer;
  end: number;
}

/** The chunks of a WebP file, or those of a PNG file up to its last. */
export function chunksOf(bytes: Buffer, format: 'png' | 'webp'): Chunk[] {
  const png = format === 'png';
  const chunks: Chunk[] = [];
  for (let at = png ? 8 : 12; at + 8 <= bytes.length && chunks.at(-1)?.type !== 'IEND';) {
    const size = png ? bytes.readUInt32BE(at) : bytes.readUInt32LE(at + 4);
    const type = png ? bytes.toString('latin1', at + 4, at + 8) : bytes.toString('latin1', at, at + 4);
    if (!/^[\w ]{4}$/.test(type)) break;
    const body = bytes.subarray(at + 8, at + 8 + size);
    at += 8 + size + (png ? 4 : size % 2);
    chunks.push({ type, body, end: at });
  }
  return chunks;
}
