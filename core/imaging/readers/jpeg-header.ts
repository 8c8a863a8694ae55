import type { Size } from '../../model/picture.ts';

export const MARKER = {
  huffman: 0xc4,
  end: 0xd9,
  scan: 0xda,
  quantisation: 0xdb,
  restartInterval: 0xdd,
  app0: 0xe0,
  app1: 0xe1,
  app2: 0xe2,
  app13: 0xed,
  app14: 0xee,
} as const;

export interface Segment {
  marker: number;
  body: Buffer;
  /** Where the next segment or a scan's data begins. Past the file's end if it is cut off. */
  end: number;
}

export interface FrameComponent {
  id: number;
  /** Its blocks in a minimum coded unit. */
  across: number;
  down: number;
  table: number;
}

export interface JpegHeader extends Size {
  coding: 'sequential' | 'progressive' | 'arithmetic' | 'lossless';
  precision: number;
  components: FrameComponent[];
  /** All before the first scan's data, which begins at `end`. */
  segments: Segment[];
  end: number;
}

const CODINGS: Record<number, JpegHeader['coding'] | undefined> = {
  0xc0: 'sequential',
  0xc1: 'sequential',
  0xc2: 'progressive',
  0xc3: 'lossless',
  0xc9: 'arithmetic',
  0xca: 'arithmetic',
  0xcb: 'lossless',
};

/** Far more than any real file has before its picture. */
const MAX_SEGMENTS = 4096;

/** The first segment at or after `from`. Stray bytes between segments are common, and harmless. */
export function segmentAt(bytes: Buffer, from: number): Segment | undefined {
  for (let at = bytes.indexOf(0xff, from); at >= 0 && at + 1 < bytes.length; at = bytes.indexOf(0xff, at + 1)) {
    const marker = bytes[at + 1];
    if (marker === MARKER.end) return { marker, body: bytes.subarray(0, 0), end: at + 2 };
    if (marker < 0xc0 || marker === 0xff || (marker >= 0xd0 && marker <= 0xd8)) continue;
    const end = at + 2 + Math.max(2, (bytes[at + 2] << 8) | bytes[at + 3]);
    return { marker, body: bytes.subarray(at + 4, end), end };
  }
  return undefined;
}

/** Undefined unless a frame and the start of a scan are there. */
export function readJpegHeader(bytes: Buffer): JpegHeader | undefined {
  const segments: Segment[] = [];
  let end = 2;
  while (segments.at(-1)?.marker !== MARKER.scan) {
    const segment = segmentAt(bytes, end);
    if (!segment || segment.marker === MARKER.end || segments.push(segment) > MAX_SEGMENTS) return undefined;
    end = segment.end;
  }
  const frame = segments.find(({ marker }) => CODINGS[marker]);
  const coding = frame && CODINGS[frame.marker];
  if (!coding || end >= bytes.length) return undefined;
  const { body } = frame;
  if (!body[5] || body.length < 6 + 3 * body[5]) return undefined;
  const components = Array.from({ length: body[5] }, (_, index) => {
    const [id, sampling, table] = body.subarray(6 + 3 * index);
    return { id, across: sampling >> 4, down: sampling & 15, table };
  });
  const [height, width] = [body.readUInt16BE(1), body.readUInt16BE(3)];
  return { width, height, coding, precision: body[0], components, segments, end };
}

/** What follows `label` in each segment of this kind that begins with it. */
export function labelled({ segments }: JpegHeader, kind: number, label: string): Buffer[] {
  return segments
    .filter(({ marker, body }) => marker === kind && body.toString('latin1', 0, label.length) === label)
    .map(({ body }) => body.subarray(label.length));
}

/** Each coefficient's place in a block, in coded order: along the diagonals, up and down by turns. */
export const ZIGZAG = Array.from({ length: 64 }, (_, place) => place).sort((a, b) => {
  const diagonal = (place: number): number => (place >> 3) + (place & 7);
  return diagonal(a) - diagonal(b) || (diagonal(a) % 2 ? a - b : b - a);
});

/** Adds the tables of a quantisation segment to `tables`, each row by row. */
export function readSteps(body: Buffer, tables: Map<number, Uint16Array>): void {
  for (let at = 0; at + 65 <= body.length; at += body[at] >> 4 ? 129 : 65) {
    const steps = new Uint16Array(64);
    for (let k = 0; k < 64; k++) {
      steps[ZIGZAG[k]] = body[at] >> 4 ? (body[at + 1 + 2 * k] << 8) | body[at + 2 + 2 * k] : body[at + 1 + k];
    }
    tables.set(body[at] & 15, steps);
  }
}
