import { Kernel, type Pointer } from '../kernels/kernel.ts';
import { orientedSize } from './sizes.ts';
import type { Pixels, Rectangle, Size } from './types.ts';

interface ResizeKernel {
  plan(filter: Pointer, taps: number, count: number, start: number, length: number, limit: number): void;
  resample(...arguments_: number[]): void;
  rearrange(start: Pointer, across: number, down: number, out: Pointer, width: number, height: number): void;
}

let loaded: Kernel<ResizeKernel> | undefined;

/** Runs `work` on a copy of `pixels` in the kernel's memory, and returns the picture of `size` that it writes. */
function transform(
  pixels: Pixels,
  { width, height }: Size,
  work: (kernel: Kernel<ResizeKernel>, source: Pointer, out: Pointer) => void,
): Pixels {
  const kernel = (loaded ??= new Kernel<ResizeKernel>('resize'));
  return kernel.scoped(() => {
    const source = kernel.put(pixels.data);
    kernel.allocate(pixels.width * 3); // rows are read in pairs
    const out = kernel.allocate(width * (height + 3) * 3); // and written in fours
    work(kernel, source, out);
    return { width, height, data: new Uint8Array(kernel.take(out, width * height * 3)) };
  });
}

/**
 * Maps `region` (by default the whole frame, and it may be fractional) onto `size`, edge to edge. Returns `pixels`
 * itself when there is nothing to do.
 */
export function resize(pixels: Pixels, size: Size, region?: Rectangle): Pixels {
  const { x = 0, y = 0, width, height } = region ?? { ...pixels, x: 0, y: 0 };
  if (![size.width, size.height].every((side) => Number.isInteger(side) && side > 0) || !(width > 0 && height > 0)) {
    throw new RangeError(`Can't resize ${width}x${height} pixels to ${size.width}x${size.height}`);
  }
  const fits = (other: Size): boolean => other.width === width && other.height === height;
  if (x === 0 && y === 0 && fits(pixels) && fits(size)) return pixels;

  return transform(pixels, size, (kernel, source, out) => {
    const axis = (count: number, start: number, length: number, limit: number): [Pointer, number] => {
      const taps = 2 * Math.ceil(2 * Math.max(1, length / count));
      const filter = kernel.allocate(count * (4 + 2 * taps));
      kernel.call.plan(filter, taps, count, start, length, limit);
      return [filter, taps];
    };
    const across = axis(size.width, x, width, pixels.width);
    const down = axis(size.height, y, height, pixels.height);
    const stride = 3 * (pixels.width + across[1]) + 16;
    const scratch = kernel.allocate(4 * stride);
    const from = [source, pixels.width, pixels.height];
    kernel.call.resample(...from, out, size.width, size.height, ...across, ...down, scratch, stride);
  });
}

/** Applies an EXIF orientation, 1 to 8. */
export function orient(pixels: Pixels, orientation: number): Pixels {
  if (orientation === 1) return pixels;
  const size = orientedSize(pixels, orientation);
  const fromRight = [2, 3, 7, 8].includes(orientation);
  const fromBottom = [3, 4, 6, 7].includes(orientation);
  const column = fromRight ? -3 : 3;
  const row = (fromBottom ? -3 : 3) * pixels.width;
  const corner = (fromRight ? -column * (pixels.width - 1) : 0) + (fromBottom ? -row * (pixels.height - 1) : 0);
  const [across, down] = orientation > 4 ? [row, column] : [column, row];
  return transform(pixels, size, (kernel, source, out) =>
    kernel.call.rearrange(source + corner, across, down, out, size.width, size.height),
  );
}
