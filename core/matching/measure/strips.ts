// Lays one plane on another's grid, a strip at a time, so that no resampled copy of a whole picture is ever held.
import type { Plane } from '../../imaging/planes.ts';
import type { Pointer } from '../../kernels/kernel.ts';
import type { PlanesKernel } from '../../kernels/planes.ts';
import type { Size } from '../../model/picture.ts';

/** The side of a block, as in JPEG. */
export const BLOCK = 8;

/** Lanczos's filter, with which most programs reduce a photo. */
const LOBES = 3;

/** Puts `count` rows from `top` on into the kernel's memory, until its current scope ends. */
export type Strips = (top: number, count: number) => [rows: Pointer, stride: number];

/** A plane's size and the origin of its blocks. */
export type Grid = Pick<Plane, 'width' | 'height' | 'origin' | 'steps'>;

/** A plane's own grid, or one of this size. It holds a block at least. */
export function gridOf(size: Size | Plane): Grid {
  const [width, height] = [size.width, size.height].map((length) => Math.max(BLOCK, length));
  return 'origin' in size && isSameSize(size, { width, height }) ? size : { width, height, origin: { x: 0, y: 0 } };
}

export function isSameSize(a: Size, b: Size): boolean {
  return a.width === b.width && a.height === b.height;
}

/** The strips of a plane at `size`. They serve until the kernel's current scope ends. */
export function stripsOf(kernel: PlanesKernel, plane: Plane, size: Size): Strips {
  const { data, stride } = plane;
  if (isSameSize(plane, size)) {
    return (top, count) => [kernel.put(data.subarray(top * stride, (top + count) * stride)), stride];
  }
  /** The kernel takes `multiple` taps, and four outputs, at a time. */
  const filter = (count: number, length: number, multiple: number): [Pointer, number] => {
    const taps = multiple * Math.ceil((2 * LOBES * Math.max(1, length / count)) / multiple);
    const pointer = kernel.put(new Uint8Array((count + 4) * (4 + 2 * taps)));
    kernel.call.plan(pointer, taps, count, 0, length, length, LOBES);
    return [pointer, taps];
  };
  const across = filter(size.width, plane.width, 8);
  const [down, taps] = filter(size.height, plane.height, 2);
  const scratch = kernel.allocate(plane.width + across[1]);
  const entryOf = (row: number): Pointer => down + row * (4 + 2 * taps);
  const firstInputOf = (row: number): number => new Int32Array(kernel.buffer, entryOf(row), 1)[0];
  return (top, count) => {
    const from = firstInputOf(top) * stride;
    const source = kernel.put(data.subarray(from, (firstInputOf(top + count - 1) + taps) * stride));
    kernel.allocate(stride);
    const out = kernel.allocate(size.width * count);
    const input = [source - from, stride, plane.width, plane.height];
    kernel.call.resamplePlane(...input, out, size.width, count, ...across, entryOf(top), taps, scratch);
    return [out, size.width];
  };
}
