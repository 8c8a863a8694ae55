// Drives the JPEG kernel, which takes Huffman-coded grey and YCbCr files: nearly all that there are. The kernel
// checks no bounds, so every number from a header is checked here.
import { Kernel, type Pointer } from '../../kernels/kernel.ts';
import type { Pixels, Size } from '../../model/picture.ts';
import { bandRows } from '../planes.ts';
import { resizeRows } from '../resize.ts';
import { labelled, MARKER, readSteps, segmentAt, type FrameComponent, type JpegHeader } from './jpeg-header.ts';

type Call<Result = void> = (...arguments_: number[]) => Result;

interface JpegKernel {
  blockBytes: Call<number>;
  notesBytes: Call<number>;
  defineComponent: Call;
  defineSteps: Call;
  defineTable: Call<number>;
  unstuff: Call<Pointer>;
  beginScan: Call;
  addToScan: Call;
  readScan: Call;
  paintGathered: Call;
  writeRgb: Call;
  unitsRead: WebAssembly.Global<'i32'>;
  bytesLeft: WebAssembly.Global<'i32'>;
}

/** The samples that a block's side becomes: the scale, in eighths. */
export type Eighths = 1 | 2 | 4 | 8;

export interface Decoded {
  pixels: Pixels;
  /** A `blank` file has no readable block at all. */
  state: 'whole' | 'cut-off' | 'corrupt' | 'blank';
}

interface Layout extends FrameComponent {
  side: number;
  columns: number;
  rows: number;
}

/** Bit addresses in the kernel must fit in 31 bits. */
const MAX_BYTES = 250e6;
/** Larger pictures are left to a decoder that streams. */
const MAX_SAMPLES = 120e6;
/** Real progressive files have about ten. Each costs a pass over the picture, however short it is. */
const MAX_SCANS = 100;
/** WebAssembly memory never shrinks, so a kernel that has grown past this is dropped. */
const KEPT_MEMORY = 128e6;

let loaded: Kernel<JpegKernel> | undefined;

function isSupported(header: JpegHeader): boolean {
  const { coding, precision, components } = header;
  if ((coding !== 'sequential' && coding !== 'progressive') || (precision !== 8 && precision !== 12)) return false;
  if (components.length !== 3) return components.length === 1;
  const [luma, blue, red] = components;
  const isRgb = labelled(header, MARKER.app14, 'Adobe')[0]?.[6] === 0 || luma.id === 'R'.charCodeAt(0);
  const fits = (axis: 'across' | 'down'): boolean =>
    [1, 2, 3, 4].includes(luma[axis]) && blue[axis] === red[axis] && luma[axis] % blue[axis] === 0;
  return !isRgb && fits('across') && fits('down');
}

function layoutsOf({ width, height, components }: JpegHeader, side: Eighths): Layout[] {
  const sampled = components.length > 1 ? components : [{ ...components[0], across: 1, down: 1 }];
  const [luma] = sampled;
  return sampled.map((component) => {
    // Halved chroma that is reduced half as much needs no enlarging.
    const halved = (luma.across / component.across) % 2 === 0 && (luma.down / component.down) % 2 === 0;
    return {
      ...component,
      side: halved && (side === 2 || side === 4) ? 2 * side : side,
      columns: Math.ceil(width / 8 / luma.across) * component.across,
      rows: Math.ceil(height / 8 / luma.down) * component.down,
    };
  });
}

class ScanReader {
  private readonly kernel: Kernel<JpegKernel>;
  private readonly bytes: Buffer;
  private readonly header: JpegHeader;
  private readonly planes: Layout[];
  private readonly streamTop: Pointer;
  private readonly file: Pointer;
  private readonly steps = new Map<number, Uint16Array>();
  private readonly tables = new Set<number>();
  private interval = 0;
  private scans = 0;
  private unitsRead = 0;
  private unitsLost = 0;
  /** Coefficients, over all planes, whose last bit has come. */
  private finished = 0;

  constructor(kernel: Kernel<JpegKernel>, bytes: Buffer, header: JpegHeader, planes: Layout[]) {
    this.kernel = kernel;
    this.bytes = bytes;
    this.header = header;
    this.planes = planes;
    this.streamTop = kernel.allocate(bytes.length + 1024) + bytes.length + 1024;
    this.file = kernel.put(bytes);
  }

  /** Undefined if the tables or a scan's header make no sense, or the file counts on default tables. */
  readAll(): Decoded['state'] | undefined {
    let segment = segmentAt(this.bytes, 2);
    while (segment && segment.marker !== MARKER.end && segment.end < this.bytes.length && this.scans < MAX_SCANS) {
      const { marker, body, end } = segment;
      if (marker === MARKER.quantisation) readSteps(body, this.steps);
      if (marker === MARKER.restartInterval) this.interval = (body[0] << 8) | body[1];
      const usable = marker !== MARKER.huffman || this.readTables(body, end);
      const next = marker === MARKER.scan ? this.readScan(body, end) : usable && end;
      if (!next) break;
      segment = segmentAt(this.bytes, next);
    }
    if (!this.scans) return undefined;
    if (!this.unitsRead) return 'blank';
    const complete = this.finished >= 64 * this.planes.length;
    if (segment?.marker === MARKER.end) {
      // A progressive file may choose to leave detail out.
      return !this.unitsLost && (complete || this.header.coding === 'progressive') ? 'whole' : 'corrupt';
    }
    // A lost end marker is harmless, unless filler stands where the rest of the picture was.
    return complete && !this.unitsLost && this.kernel.call.bytesLeft.value <= 2 ? 'whole' : 'cut-off';
  }

  private readTables(body: Buffer, end: number): boolean {
    for (let at = 0; at + 17 <= body.length;) {
      const next = at + 17 + body.subarray(at + 1, at + 17).reduce((sum, count) => sum + count);
      const slot = (body[at] >> 2) | (body[at] & 3);
      if (body[at] & 0xec || next > body.length) return false;
      if (!this.kernel.call.defineTable(slot, this.file + end - body.length + at + 1)) return false;
      this.tables.add(slot);
      at = next;
    }
    return true;
  }

  /** Returns where the scan's data ends. */
  private readScan(body: Buffer, start: number): number | undefined {
    const { kernel, planes, header } = this;
    const progressive = header.coding === 'progressive';
    const count = body[0];
    if (!count || count > planes.length || body.length < 4 + 2 * count) return undefined;
    const [first, last, bits] = progressive ? body.subarray(1 + 2 * count) : [0, 63, 0];
    const [high, low] = [bits >> 4, bits & 15];
    if (first > last || last > 63 || (progressive && (first ? count > 1 : last > 0))) return undefined;

    kernel.call.beginScan(Number(progressive), first, last, high, low);
    const members: Layout[] = [];
    for (let at = 1; at < 2 * count; at += 2) {
      const plane = planes.find((other) => other.id === body[at] && !members.includes(other));
      const steps = plane && this.steps.get(plane.table);
      const [dc, ac] = [(body[at + 1] >> 4) & 3, 4 + (body[at + 1] & 3)];
      const opens = first === 0 && high === 0;
      if (!steps || (opens && !this.tables.has(dc)) || (last > 0 && !this.tables.has(ac))) return undefined;
      if (opens) kernel.call.defineSteps(planes.indexOf(plane), kernel.put(steps), header.precision);
      kernel.call.addToScan(planes.indexOf(plane), Number(count === 1), dc, ac);
      members.push(plane);
    }

    const { across, down, side } = count === 1 ? members[0] : { across: 1, down: 1, side: 0 };
    const columns = Math.ceil((header.width * across) / planes[0].across / 8);
    const rows = Math.ceil((header.height * down) / planes[0].down / 8);
    const interval = this.interval || columns * rows;
    const intervals = Math.ceil((columns * rows) / interval);
    return kernel.scoped(() => {
      const bounds = kernel.allocate(4 * (intervals + 1));
      const fileEnd = this.file + this.bytes.length;
      const end = kernel.call.unstuff(this.file + start, fileEnd, this.streamTop, bounds, intervals) - this.file;
      const needed = first === 0 || side > 1;
      if (needed) {
        kernel.call.readScan(bounds, columns, rows, interval, kernel.allocate(kernel.call.notesBytes()));
        this.unitsRead += kernel.call.unitsRead.value;
        this.unitsLost += columns * rows - kernel.call.unitsRead.value;
      }
      // Of a scan that isn't read, only a marker after it shows that it is all there.
      if (low === 0 && (needed || end + 1 < this.bytes.length)) this.finished += count * (last - first + 1);
      this.scans++;
      return end;
    });
  }
}

function filled(kernel: Kernel<JpegKernel>, bytes: number, value: number): Pointer {
  const pointer = kernel.allocate(bytes);
  new Uint8Array(kernel.buffer, pointer, bytes).fill(value);
  return pointer;
}

/** A picture that the kernel holds. */
interface Samples extends Size {
  state: Decoded['state'];
  /** Some of its rows as RGB, in the kernel's memory until the next call. */
  rgb(top: number, count: number): Uint8Array;
}

/** Decodes at `side` eighths, for the length of `use`. What is lost is grey. Undefined for other decoders' files. */
function withSamples<Result>(
  bytes: Buffer,
  header: JpegHeader,
  side: Eighths,
  use: (samples: Samples) => Result,
): Result | undefined {
  const progressive = header.coding === 'progressive';
  const samples = header.width * header.height * (progressive && side > 1 ? 1 : (side / 8) ** 2);
  if (!isSupported(header) || bytes.length > MAX_BYTES || samples > MAX_SAMPLES) return undefined;
  const gathers = progressive || side === 1;
  const kernel = (loaded ??= new Kernel<JpegKernel>('jpeg'));
  const result = kernel.scoped(() => {
    const layouts = layoutsOf(header, side);
    const reader = new ScanReader(kernel, bytes, header, layouts);
    layouts.forEach(({ across, down, side, columns, rows }, index) => {
      const gathered = gathers ? filled(kernel, columns * rows * kernel.call.blockBytes(side), 0) : 0;
      const grey = filled(kernel, columns * rows * side * side, 128);
      kernel.call.defineComponent(index, across, down, side, columns, grey, gathered);
    });
    const state = reader.readAll();
    if (!state) return undefined;
    if (gathers) layouts.forEach(({ rows }, index) => kernel.call.paintGathered(index, rows));
    const [width, height] = [header.width, header.height].map((length) => Math.ceil((length * side) / 8));
    const [luma, chroma = luma] = layouts;
    const factors = (['across', 'down'] as const).map((axis) => (luma[axis] * side) / (chroma[axis] * chroma.side));
    const rgb = (top: number, count: number): Uint8Array =>
      kernel.scoped(() => {
        const [scratch, out] = [kernel.allocate(4 * (width + 64)), kernel.allocate(3 * width * count)];
        kernel.call.writeRgb(Number(layouts.length > 1), ...factors, width, height, scratch, top, count, out);
        return new Uint8Array(kernel.buffer, out, 3 * width * count);
      });
    return use({ width, height, state, rgb });
  });
  if (kernel.buffer.byteLength > KEPT_MEMORY) loaded = undefined;
  return result;
}

/** Decodes at `side` eighths, and maps the frame onto `size`. */
export function decodeJpeg(bytes: Buffer, header: JpegHeader, side: Eighths, size: Size): Decoded | undefined {
  const frame = { x: 0, y: 0, width: (header.width * side) / 8, height: (header.height * side) / 8 };
  return withSamples(bytes, header, side, ({ width, height, state, rgb }) => ({
    state,
    pixels: resizeRows({ width, height, data: rgb(0, height) }, 3 * width, size, frame),
  }));
}

/** Hands over every pixel as RGB, a band of rows at a time. False for other decoders' files. */
export function streamJpeg(bytes: Buffer, header: JpegHeader, write: (rows: Uint8Array) => void): boolean {
  const isDone = withSamples(bytes, header, 8, ({ width, height, rgb }) => {
    const band = bandRows(width);
    for (let top = 0; top < height; top += band) write(rgb(top, Math.min(band, height - top)));
    return true;
  });
  return isDone ?? false;
}
