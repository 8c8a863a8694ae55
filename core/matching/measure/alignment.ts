// Lays one picture's local features on another's, through the kernel that holds the method.
import type { PackedFeatures } from '../../features/packed.ts';
import { Kernel } from '../../kernels/kernel.ts';
import { compose, IDENTITY, inFrames } from '../../model/transform.ts';
import type { Alignment } from '../measurements.ts';

type AlignKernel = Record<'align' | 'scratchBytes', (...arguments_: number[]) => number>;

/** Among features of the same codeword, which is quick, or among all, which finds more. */
export type Effort = 'quick' | 'thorough';

const MAX_BITS: Record<Effort, number> = { quick: 32, thorough: 36 };
const RESULTS = 9;

let loaded: Kernel<AlignKernel> | undefined;

export function align(
  first: PackedFeatures,
  second: PackedFeatures,
  mirrored: boolean,
  effort: Effort,
): Alignment | undefined {
  const kernel = (loaded ??= new Kernel<AlignKernel>('align'));
  return kernel.scoped(() => {
    const pictures = [kernel.put(first.bytes), first.count, kernel.put(second.bytes), second.count];
    const search = [Number(mirrored), Number(effort === 'thorough'), MAX_BITS[effort]];
    const [scratch, out] = [kernel.allocate(kernel.call.scratchBytes(second.count)), kernel.allocate(8 * RESULTS)];
    if (!kernel.call.align(...pictures, ...search, scratch, out)) return undefined;
    const [a, b, e, f, inliers, exact, central, centreUnmatched, spread] = new Float64Array(
      kernel.buffer,
      out,
      RESULTS,
    );
    const between = compose([a, b, -b, a, e, f], mirrored ? [-1, 0, 0, 1, second.width, 0] : IDENTITY);
    return {
      transform: inFrames(between, second, first),
      inliers,
      exact,
      central,
      centreUnmatched: centreUnmatched === 1,
      spread,
    };
  });
}
