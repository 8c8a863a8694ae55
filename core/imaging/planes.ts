// A picture at its full size, in the form in which files are compared: half the memory of RGB, and JPEG's own.
import { free } from '../basics/memory.ts';
import { withPlanesKernel } from '../kernels/planes.ts';
import type { Pixels, Size } from '../model/picture.ts';
import { turning } from './resize.ts';
import { orientedSize } from './sizes.ts';

/** One byte a sample, in rows that are `stride` bytes apart. */
export interface Plane extends Size {
  data: Uint8Array;
  stride: number;
  /** Where the first whole block of the file's 8x8 grid begins. */
  origin: { x: number; y: number };
  /** A JPEG's 64 quantisation steps on that grid, row by row. */
  steps?: number[];
}

/** YCbCr as JFIF has it. The chroma planes have half the width and height. */
export interface Planes {
  luma: Plane;
  blue: Plane;
  red: Plane;
  /** The colours are then laid over white. */
  alpha?: Plane;
}

const CORNER = { x: 0, y: 0 };

/** Planes pass through the kernel in bands of about this many samples, so that its memory stays small. */
const BAND_SAMPLES = 1 << 17;

export const bandRows = (width: number): number => 2 * Math.ceil(BAND_SAMPLES / width / 2);

function blankPlane(width: number, height: number, stride: number): Plane {
  return { width, height, stride, origin: CORNER, data: new Uint8Array(stride * height) };
}

export function freePlanes(planes: Planes): void {
  free(...Object.values(planes).map(({ data }: Plane) => data));
}

/** Takes a picture's RGB or RGBA bytes, in pieces of any length, and splits them into planes. */
export class PlaneWriter {
  readonly planes: Planes;
  readonly #bands: number;
  readonly #rowBytes: number;
  readonly #band: Uint8Array;
  #filled = 0;
  #top = 0;

  constructor({ width, height }: Size, bands: number, rowBytes = bands * width) {
    const stride = 8 * Math.ceil(width / 8) + 8;
    const chroma = (): Plane => blankPlane(Math.max(1, width >> 1), Math.ceil(height / 2), stride / 2);
    this.planes = { luma: blankPlane(width, height, stride), blue: chroma(), red: chroma() };
    if (bands === 4) this.planes.alpha = blankPlane(width, height, stride);
    this.#bands = bands;
    this.#rowBytes = rowBytes;
    this.#band = new Uint8Array(rowBytes * Math.min(height, bandRows(width)));
  }

  write(bytes: Uint8Array): this {
    while (bytes.length > 0) {
      const rows = Math.min(this.#band.length / this.#rowBytes, this.planes.luma.height - this.#top);
      if (rows === 0) throw new RangeError('There are more rows than the picture has');
      const wanted = rows * this.#rowBytes;
      const piece = bytes.subarray(0, wanted - this.#filled);
      bytes = bytes.subarray(piece.length);
      if (piece.length < wanted) this.#band.set(piece, this.#filled);
      this.#filled += piece.length;
      if (this.#filled === wanted) this.#split(piece.length < wanted ? this.#band.subarray(0, wanted) : piece, rows);
    }
    return this;
  }

  #split(bytes: Uint8Array, rows: number): void {
    const { luma, blue, red, alpha } = this.planes;
    withPlanesKernel((kernel) => {
      const source = kernel.put(bytes);
      const targets = [luma, blue, red, alpha ?? luma].map(({ stride }) => kernel.allocate(stride * (rows + 1)));
      kernel.call.splitRows(source, this.#rowBytes, this.#bands, luma.width, rows, luma.stride, ...targets);
      [luma, blue, red, alpha].forEach((plane, index) => {
        const scale = plane === blue || plane === red ? 0.5 : 1;
        plane?.data.set(
          new Uint8Array(kernel.buffer, targets[index], plane.stride * Math.ceil(rows * scale)),
          plane.stride * this.#top * scale,
        );
      });
    });
    this.#top += rows;
    this.#filled = 0;
  }
}

export function planesOf(pixels: Pixels): Planes {
  return new PlaneWriter(pixels, 3).write(pixels.data).planes;
}

/** Applies an EXIF orientation, and frees the planes that it was given. */
export function orientPlanes(planes: Planes, orientation: number): Planes {
  if (orientation === 1) return planes;
  const turned = Object.entries(planes).map(([name, plane]) => [name, orientPlane(plane, orientation)]);
  return Object.fromEntries(turned);
}

function orientPlane(plane: Plane, orientation: number): Plane {
  const { width, height } = orientedSize(plane, orientation);
  const turned = blankPlane(width, height, width);
  const transposed = orientation > 4;
  const { across, down } = turning(plane, orientation, 1, plane.stride);
  // Rows of the stored plane become rows or columns of the upright one, counted from its start or from its end.
  const isReversed = (transposed ? across : down) < 0;
  for (let top = 0, band = bandRows(plane.width); top < plane.height; top += band) {
    const part = { width: plane.width, height: Math.min(band, plane.height - top) };
    const place = isReversed ? plane.height - top - part.height : top;
    const size = orientedSize(part, orientation);
    withPlanesKernel((kernel) => {
      const source = kernel.put(plane.data.subarray(top * plane.stride, (top + part.height) * plane.stride));
      const out = kernel.allocate(size.width * size.height);
      const { corner } = turning(part, orientation, 1, plane.stride);
      kernel.call.turnPlane(source + corner, across, down, out, size.width, size.height);
      const samples = new Uint8Array(kernel.buffer, out, size.width * size.height);
      if (!transposed) return turned.data.set(samples, place * width);
      for (let y = 0; y < height; y++) {
        turned.data.set(samples.subarray(y * size.width, (y + 1) * size.width), y * width + place);
      }
    });
  }
  free(plane.data);
  const steps = transposed ? plane.steps?.map((_, at, all) => all[(at & 7) * 8 + (at >> 3)]) : plane.steps;
  return { ...turned, steps, origin: { x: across < 0 ? width % 8 : 0, y: down < 0 ? height % 8 : 0 } };
}
