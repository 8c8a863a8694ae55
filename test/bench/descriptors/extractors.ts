// Each kind of local feature as rows of 128 values, which is what the encoder takes.
import { covariance, Matrix } from 'ml-matrix';
import { messageOf } from '../../../core/basics/errors.ts';
import { detectWith, loadOpenCv, loadOpenCvSift } from '../../../core/features/opencv.ts';
import { FEATURE_LIMIT } from '../../../core/features/packed.ts';
import { sift } from '../../../core/features/sift.ts';
import type { Pixels } from '../../../core/imaging/index.ts';
import { dots, rootSift, UNIT, WIDTH, type Rows } from '../../../core/vlad/rows.ts';
import { leadingEigenvectors } from './vectors.ts';

export type Describer = (pixels: Pixels) => Rows;

export const OURS = 'Our SIFT';

/** Those that this machine has. `samples` are a few training pictures. */
export function* availableDescribers(samples: Pixels[]): Generator<[string, Describer]> {
  for (const [name, create] of Object.entries(KINDS)) {
    try {
      const describe = create(samples);
      samples.slice(0, 3).forEach(describe); // a build without SURF refuses only now
      yield [name, describe];
    } catch (error) {
      console.error(`Leaving out ${name}: ${messageOf(error)}`);
    }
  }
}

const KINDS: Record<string, (samples: Pixels[]) => Describer> = {
  [OURS]: () => (pixels) => rootSift(sift(pixels, FEATURE_LIMIT).descriptors),
  'OpenCV SIFT': () => (pixels) => rootSift(loadOpenCvSift()(pixels, FEATURE_LIMIT).descriptors),
  'OpenCV ORB': orb,
  'OpenCV SURF': surf,
};

function surf(): Describer {
  const detector = new (loadOpenCv().SURFDetector)({ hessianThreshold: 10, extended: true });
  return (pixels) => {
    const bytes = new Uint8Array(detectWith(detector, pixels, FEATURE_LIMIT).rows?.getData() ?? []);
    return Int16Array.from(new Float32Array(bytes.buffer), (value) => Math.round(value * UNIT));
  };
}

/** ORB's 256 bits, along their 128 principal components. */
function orb(samples: Pixels[]): Describer {
  const detector = new (loadOpenCv().ORBDetector)({ maxFeatures: FEATURE_LIMIT, fastThreshold: 5 });
  // Two rows of -1 and 1 for each point.
  const bitsOf = (pixels: Pixels): Rows => {
    const bytes = detectWith(detector, pixels, FEATURE_LIMIT).rows?.getData() ?? [];
    const bits = new Int16Array(bytes.length * 8);
    for (let at = 0; at < bits.length; at++) bits[at] = ((bytes[at >> 3] >> (at & 7)) & 1) * 2 - 1;
    return bits;
  };
  const bits = samples.flatMap((pixels) => [...bitsOf(pixels)]);
  const { vectors } = leadingEigenvectors(covariance(Matrix.from1DArray(bits.length / 256, 256, bits)), WIDTH);
  // Each axis as two rows. 256 values of -1 and 1 have length 16.
  const axes = Int16Array.from(vectors.flat(), (value) => Math.round((value * UNIT) / 16));
  return (pixels) => {
    const halves = dots(bitsOf(pixels), axes);
    const rows = new Int16Array(halves.length / 4);
    for (let at = 0; at < rows.length; at++) {
      const first = (at - (at % WIDTH)) * 4 + (at % WIDTH) * 2;
      rows[at] = halves[first] + halves[first + 2 * WIDTH + 1];
    }
    return rows;
  };
}
