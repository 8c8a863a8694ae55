// Lays one picture's local features on another's, through the kernel that holds the method.
import type { PackedFeatures } from '../features/packed.ts';
import { Kernel } from '../kernels/kernel.ts';
import { compose, IDENTITY, inFrames, type Transform } from '../model/transform.ts';

type AlignKernel = Record<'align' | 'scratchBytes', (...arguments_: number[]) => number>;

export interface Alignment {
  /** From the second picture's frame to the first's. */
  transform: Transform;
  /** Distinct spots that agree roughly, as between two shots of a scene. */
  inliers: number;
  /** Those that agree to a pixel or two, as between versions of one capture. */
  exact: number;
  /** The inliers in the middle half, across and down, of both pictures. */
  central: number;
  /** Whether the picture that shows less has plenty of features in its middle half, and none of them matched. */
  centreUnmatched: boolean;
  /** The share of the frame over which the inliers spread, in the picture where it is larger. */
  spread: number;
}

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
