// Descriptors, codewords and axes are rows of 128 values in 16-bit fixed point, which the SIMD kernel multiplies.
import { DESCRIPTOR_LENGTH, MIRROR_ORDER } from '../features/extractor.ts';
import { Kernel, type Pointer } from '../kernels/kernel.ts';

export type Rows = Int16Array;

export const WIDTH = DESCRIPTOR_LENGTH;
/** The value that stands for 1. */
export const UNIT = 8192;

interface RowsKernel {
  rootSift(descriptors: Pointer, count: number, length: number, out: Pointer): void;
  dots(rows: Pointer, rowCount: number, columns: Pointer, columnCount: number, out: Pointer): void;
  nearestTwo(products: Pointer, rowCount: number, squaredLengths: Pointer, words: number, out: Pointer): void;
  addResidual(sums: Pointer, row: Pointer, from: Pointer, to: Pointer, share: number): void;
  signBits(values: Pointer, count: number, thresholds: Pointer, width: number, out: Pointer): void;
}

let loaded: Kernel<RowsKernel> | undefined;
const rowsKernel = (): Kernel<RowsKernel> => (loaded ??= new Kernel<RowsKernel>('rows'));

/** The `bytes` that `work` writes to `out`. */
export function compute(bytes: number, work: (kernel: Kernel<RowsKernel>, out: Pointer) => void): ArrayBuffer {
  const kernel = rowsKernel();
  return kernel.scoped(() => {
    const out = kernel.allocate(bytes);
    work(kernel, out);
    return kernel.take(out, bytes);
  });
}

export const countOf = (rows: ArrayLike<number>): number => rows.length / WIDTH;

export const rowOf = (rows: Rows, index: number): Rows => rows.subarray(index * WIDTH, (index + 1) * WIDTH);

/** SIFT descriptors as RootSIFT, of length `UNIT`. */
export function rootSift(descriptors: Uint8Array): Rows {
  return new Int16Array(
    compute(descriptors.length * 2, (kernel, out) =>
      kernel.call.rootSift(kernel.put(descriptors), countOf(descriptors), UNIT, out),
    ),
  );
}

/** The descriptors that the mirrored picture would give. */
export function mirrorRows(rows: Rows): Rows {
  const mirrored = new Int16Array(rows.length);
  for (let at = 0; at < rows.length; at += WIDTH) {
    for (let index = 0; index < WIDTH; index++) mirrored[at + index] = rows[at + MIRROR_ORDER[index]];
  }
  return mirrored;
}

/** The dot product of every row with every column, row by row, in the kernel's memory. */
export function multiply(kernel: Kernel<RowsKernel>, rows: Rows, columns: Rows, out: Pointer): void {
  const columnsAt = kernel.put(columns);
  kernel.allocate(3 * WIDTH * 2); // the kernel reads columns in fours
  kernel.call.dots(kernel.put(rows), countOf(rows), columnsAt, countOf(columns), out);
}

export function dots(rows: Rows, columns: Rows): Int32Array {
  return new Int32Array(
    compute(countOf(rows) * countOf(columns) * 4, (kernel, out) => multiply(kernel, rows, columns, out)),
  );
}

/** A hash is one bit for each of 128 axes. */
export const HASH_BYTES = WIDTH / 8;

/**
 * Reduces rows to hashes: on which side of its threshold a row falls along each axis. The share of bits in which two
 * hashes differ estimates the angle between their rows (Charikar 2002). With several sets of axes, row i uses set i.
 */
export class SignProjection {
  readonly axes: Rows;
  readonly thresholds: Int32Array;
  private resident?: { axes: Pointer; thresholds: Pointer };

  constructor(axes: Rows, thresholds: Int32Array) {
    this.axes = axes;
    this.thresholds = thresholds;
  }

  hash(rows: Rows): Uint8Array {
    const { axes, thresholds } = (this.resident ??= {
      axes: rowsKernel().put(this.axes),
      thresholds: rowsKernel().put(this.thresholds),
    });
    const count = countOf(rows);
    const sets = countOf(this.thresholds);
    return new Uint8Array(
      compute(count * HASH_BYTES, (kernel, out) => {
        const rowsAt = kernel.put(rows);
        const products = kernel.allocate(rows.length * 4);
        for (let set = 0; set < sets; set++) {
          const at = set * WIDTH;
          kernel.call.dots(rowsAt + at * 2, count / sets, axes + at * WIDTH * 2, WIDTH, products + at * 4);
        }
        kernel.call.signBits(products, count / sets, thresholds, this.thresholds.length, out);
      }),
    );
  }
}
