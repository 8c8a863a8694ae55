// The reference SIFT, from @u4/opencv4nodejs. The binding crashes when two threads use it, so the pool runs it in
// child processes.
import { createRequire } from 'node:module';
import { messageOf, UserError } from '../basics/errors.ts';
import type { Pixels } from '../model/picture.ts';
import type { Extractor, Keypoint } from './extractor.ts';

interface Mat {
  cvtColor(code: number): Mat;
  convertTo(type: number): Mat;
  getData(): Buffer;
}

interface Point {
  pt: { x: number; y: number };
  /** Twice the blur. */
  size: number;
  /** In degrees, clockwise. */
  angle: number;
  response: number;
}

export interface Detector {
  detect(grey: Mat): Point[];
  compute(grey: Mat, points: Point[]): Mat;
}

/** The part of the binding that Twinlens and its benchmarks use. */
interface OpenCv extends Record<`${'SIFT' | 'SURF' | 'ORB'}Detector`, new (options: object) => Detector> {
  Mat: new (data: Uint8Array, rows: number, columns: number, type: number) => Mat;
  CV_8U: number;
  CV_8UC3: number;
  COLOR_RGB2GRAY: number;
  setNumThreads(count: number): void;
}

/** A quarter of a grey level, as in our own SIFT. OpenCV's default is 0.04. */
const MIN_CONTRAST = 0.003;
/** OpenCV counts from the middle of the first pixel of the doubled picture. */
const ORIGIN = 0.25;

let loaded: OpenCv | undefined;

export function loadOpenCv(): OpenCv {
  if (loaded) return loaded;
  try {
    loaded = createRequire(import.meta.url)('#opencv') as OpenCv;
  } catch (cause) {
    const missing = (cause as NodeJS.ErrnoException).code === 'MODULE_NOT_FOUND';
    const fault = missing ? 'is not installed' : `does not load (${messageOf(cause)})`;
    throw new UserError(`The OpenCV extractor ${fault}. Run \`npm run setup:opencv\` to build it.`, { cause });
  }
  loaded.setNumThreads(1); // the pool already fills every core
  return loaded;
}

/** A detector's `limit` strongest points, and a row for each unless there are none. */
export function detectWith(detector: Detector, pixels: Pixels, limit: number): { points: Point[]; rows?: Mat } {
  const cv = loadOpenCv();
  const grey = new cv.Mat(pixels.data, pixels.height, pixels.width, cv.CV_8UC3).cvtColor(cv.COLOR_RGB2GRAY);
  const points = detector
    .detect(grey)
    .sort((a, b) => b.response - a.response)
    .slice(0, limit);
  return { points, rows: points.length ? detector.compute(grey, points) : undefined };
}

export function loadOpenCvSift(contrastThreshold = MIN_CONTRAST): Extractor {
  const cv = loadOpenCv();
  return (pixels, limit) => {
    const { points, rows } = detectWith(new cv.SIFTDetector({ nFeatures: limit, contrastThreshold }), pixels, limit);
    return {
      keypoints: points.map(toKeypoint),
      descriptors: new Uint8Array(rows?.convertTo(cv.CV_8U).getData() ?? []),
    };
  };
}

function toKeypoint({ pt, size, angle }: Point): Keypoint {
  return { x: pt.x + ORIGIN, y: pt.y + ORIGIN, scale: size / 2, angle: (angle * Math.PI) / 180 };
}
