// The pool's tasks, with a decoder that fails in the way that a file's text names.
import { describePhoto as describeForReal } from '../../core/scan/tasks.ts';

export * from '../../core/scan/tasks.ts';

let isCorrupt = false;

export function describePhoto(input: Parameters<typeof describeForReal>[0]) {
  const fault = Buffer.from(input.bytes.subarray(0, 4)).toString();
  isCorrupt ||= fault === 'trap';
  if (isCorrupt) throw new WebAssembly.RuntimeError('memory access out of bounds');
  if (fault === 'huge') throw new RangeError('Array buffer allocation failed');
  if (fault === 'hang') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  return describeForReal(input);
}
