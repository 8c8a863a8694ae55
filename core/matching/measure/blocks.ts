import { free } from '../../basics/memory.ts';
import { quantile } from '../../basics/quantile.ts';
import { resize, type Pixels, type Size } from '../../imaging/index.ts';
import { resizeRows } from '../../imaging/resize.ts';
import { Kernel, type Pointer } from '../../kernels/kernel.ts';
import { determinant, inPixels, isIdentity, type Transform } from '../../model/transform.ts';
import { THUMBNAILS } from '../thresholds.ts';
import { BLOCK } from './strips.ts';

interface CompareKernel {
  warp(
    source: Pointer,
    sourceWidth: number,
    sourceHeight: number,
    target: Pointer,
    width: number,
    height: number,
    ...transform: Transform
  ): void;
  moments(first: Pointer, second: Pointer, width: number, height: number, side: number, out: Pointer): void;
}

/** One number for each block of a picture, row by row. */
export interface BlockValues {
  luma: Float32Array;
  blue: Float32Array;
  red: Float32Array;
  variance: Float32Array;
}

/** Two pictures of one size, block by block. */
export interface Blocks {
  columns: number;
  count: number;
  first: BlockValues;
  second: BlockValues;
  covariance: Float32Array;
}

let loaded: Kernel<CompareKernel> | undefined;
const compareKernel = (): Kernel<CompareKernel> => (loaded ??= new Kernel<CompareKernel>('compare'));

/** A new picture of `size` whose frame `transform` lays on `source`. */
export function warp(source: Pixels, transform: Transform, size: Size): Pixels {
  if (isIdentity(transform)) return resizeRows(source, 3 * source.width, size);
  const density = Math.sqrt(Math.abs(determinant(inPixels(transform, size, source))));
  const { data, width, height } =
    density > THUMBNAILS.maxDensity ? resize(source, scaled(source, 1 / density)) : source;
  const kernel = compareKernel();
  return kernel.scoped(() => {
    const [from, bytes] = [kernel.put(data), size.width * size.height * 3];
    if (data !== source.data) free(data);
    kernel.allocate(width * 3); // the row below the last is read, with no weight
    const to = kernel.allocate(bytes);
    kernel.call.warp(from, width, height, to, size.width, size.height, ...inPixels(transform, size, { width, height }));
    return { width: size.width, height: size.height, data: new Uint8Array(kernel.take(to, bytes)) };
  });
}

/** No smaller than a block. */
export function scaled({ width, height }: Size, factor: number): Size {
  return { width: Math.max(BLOCK, Math.round(width * factor)), height: Math.max(BLOCK, Math.round(height * factor)) };
}

/** They lie in the kernel's memory, and are void after the next call to this or to `warp`. */
export function blocksOf(first: Pixels, second: Pixels, side = BLOCK): Blocks {
  const { width, height } = first;
  const columns = Math.ceil(width / side);
  const count = columns * Math.ceil(height / side);
  const kernel = compareKernel();
  const planes = kernel.scoped(() => {
    const out = kernel.allocate(count * 9 * 4);
    kernel.call.moments(kernel.put(first.data), kernel.put(second.data), width, height, side, out);
    return out;
  });
  const plane = (index: number): Float32Array => new Float32Array(kernel.buffer, planes + index * count * 4, count);
  const values = (at: number): BlockValues => ({
    luma: plane(at),
    blue: plane(at + 1),
    red: plane(at + 2),
    variance: plane(at + 3),
  });
  return { columns, count, first: values(0), second: values(4), covariance: plane(8) };
}

export function toneGap({ first, second }: Blocks, index: number): number {
  return Math.abs(first.luma[index] - second.luma[index]);
}

export function colourGap({ first, second }: Blocks, index: number): number {
  return Math.max(Math.abs(first.blue[index] - second.blue[index]), Math.abs(first.red[index] - second.red[index]));
}

/** Of a value of each of these blocks. */
export function quantileOf(indices: number[], valueOf: (index: number) => number, share: number): number {
  const values = new Float32Array(indices.length);
  for (let at = 0; at < indices.length; at++) values[at] = valueOf(indices[at]);
  return quantile(values, share);
}
