import { Kernel, type Pointer } from '../kernels/kernel.ts';
import type { Pixels, Rectangle, Size } from '../model/picture.ts';
import { orientedSize } from './sizes.ts';

interface ResizeKernel {
  plan(...arguments_: number[]): void;
  resample(...arguments_: number[]): void;
  rearrange(start: Pointer, across: number, down: number, out: Pointer, width: number, height: number): void;
}

/** Pictures pass through the kernel in bands of about this size, so its memory stays small and in the cache. */
const BAND_BYTES = 1 << 20;

const CUBIC_LOBES = 2;

let loaded: Kernel<ResizeKernel> | undefined;

function inKernel<Result>(work: (kernel: Kernel<ResizeKernel>) => Result): Result {
  const kernel = (loaded ??= new Kernel<ResizeKernel>('resize'));
  return kernel.scoped(() => work(kernel));
}

/**
 * Maps `region` (by default the whole frame, and it may be fractional) onto `size`, edge to edge. Returns `pixels`
 * itself when there is nothing to do.
 */
export function resize(pixels: Pixels, size: Size, region?: Rectangle): Pixels {
  const same = !region && pixels.width === size.width && pixels.height === size.height;
  return same ? pixels : resizeRows(pixels, 3 * pixels.width, size, region);
}

/** The same for rows that are `stride` bytes apart. Always returns a copy, so they may be in a decoder's memory. */
export function resizeRows(pixels: Pixels, stride: number, size: Size, region?: Rectangle): Pixels {
  const { x, y, width, height } = region ?? { x: 0, y: 0, width: pixels.width, height: pixels.height };
  if (![size.width, size.height].every((side) => Number.isInteger(side) && side > 0) || !(width > 0 && height > 0)) {
    throw new RangeError(`Can't resize ${width}x${height} pixels to ${size.width}x${size.height}`);
  }
  const line = 3 * size.width;
  const data = new Uint8Array(line * size.height);
  const result = { width: size.width, height: size.height, data };

  const inside = x >= 0 && y >= 0 && x + width <= pixels.width && y + height <= pixels.height;
  if (inside && width === size.width && height === size.height && Number.isInteger(x) && Number.isInteger(y)) {
    for (let row = 0, at = y * stride + 3 * x; row < height; row++, at += stride) {
      data.set(pixels.data.subarray(at, at + line), row * line);
    }
    return result;
  }

  return inKernel((kernel) => {
    const axis = (count: number, start: number, length: number, limit: number): [Pointer, number] => {
      const taps = 2 * Math.ceil(CUBIC_LOBES * Math.max(1, length / count));
      const filter = kernel.allocate(count * (4 + 2 * taps));
      kernel.call.plan(filter, taps, count, start, length, limit, CUBIC_LOBES);
      return [filter, taps];
    };
    const across = axis(size.width, x, width, pixels.width);
    const [down, taps] = axis(size.height, y, height, pixels.height);
    const entryOf = (row: number): Pointer => down + row * (4 + 2 * taps);
    const firstInputOf = (row: number): number => new Int32Array(kernel.buffer, entryOf(row), 1)[0];
    const scratchStride = 3 * (pixels.width + across[1]) + 16;
    const scratch = [kernel.allocate(4 * scratchStride), scratchStride];
    const band = 4 * Math.ceil(BAND_BYTES / 4 / (line + (stride * height) / size.height));

    for (let top = 0; top < size.height; top += band) {
      kernel.scoped(() => {
        const rows = Math.min(band, size.height - top);
        const from = firstInputOf(top) * stride;
        const source = kernel.put(pixels.data.subarray(from, (firstInputOf(top + rows - 1) + taps) * stride));
        kernel.allocate(stride);
        const out = kernel.allocate(line * (rows + 3));
        const input = [source - from, stride, pixels.width, pixels.height];
        kernel.call.resample(...input, out, size.width, rows, ...across, entryOf(top), taps, ...scratch);
        data.set(new Uint8Array(kernel.buffer, out, line * rows), top * line);
      });
    }
    return result;
  });
}

/** In bytes of the stored picture: where the upright one begins, and how far apart its columns and its rows are. */
export function turning(
  { width, height }: Size,
  orientation: number,
  sampleBytes: number,
  stride: number,
): { corner: number; across: number; down: number } {
  const column = [2, 3, 7, 8].includes(orientation) ? -sampleBytes : sampleBytes;
  const row = [3, 4, 6, 7].includes(orientation) ? -stride : stride;
  const corner = Math.max(0, -column * (width - 1)) + Math.max(0, -row * (height - 1));
  return orientation > 4 ? { corner, across: row, down: column } : { corner, across: column, down: row };
}

/** Applies an EXIF orientation, 1 to 8. */
export function orient(pixels: Pixels, orientation: number): Pixels {
  if (orientation === 1) return pixels;
  const { width, height } = orientedSize(pixels, orientation);
  const { corner, across, down } = turning(pixels, orientation, 3, 3 * pixels.width);
  return inKernel((kernel) => {
    const source = kernel.put(pixels.data);
    const out = kernel.allocate(3 * width * height);
    kernel.call.rearrange(source + corner, across, down, out, width, height);
    return { width, height, data: new Uint8Array(kernel.take(out, 3 * width * height)) };
  });
}
