// SIFT (Lowe 2004) on the WebAssembly kernel: three levels an octave, and no doubling of the input.
import { Kernel, type Pointer } from '../kernels/kernel.ts';
import type { Pixels, Size } from '../model/picture.ts';
import { DESCRIPTOR_LENGTH, type Keypoint, type LocalFeatures } from './extractor.ts';

type Plane = [plane: Pointer, width: number, height: number, stride: number];

interface SiftKernel {
  toGrey(rgb: Pointer, width: number, height: number, plane: Pointer, stride: number): void;
  blur(from: Pointer, to: Pointer, ...rest: [...difference: Plane, sigma: number, scratch: Pointer]): void;
  halve(from: Pointer, fromStride: number, ...to: Plane): void;
  detect(
    planes: Pointer,
    planeBytes: number,
    width: number,
    height: number,
    stride: number,
    contrast: number,
    out: Pointer,
    capacity: number,
  ): number;
  orient(...args: [...Plane, x: number, y: number, sigma: number, out: Pointer]): number;
  describe(...args: [...Plane, x: number, y: number, sigma: number, angle: number, out: Pointer]): void;
}

interface Octave extends Size {
  /** Picture pixels to one of its own. */
  step: number;
  stride: number;
  planeBytes: number;
  gaussians: Pointer;
}

/** In its octave's pixels. */
interface Extremum {
  octave: Octave;
  x: number;
  y: number;
  level: number;
  strength: number;
}

const LEVELS = 3;
/** Lowe doubles the picture and starts at 1.6. A finer start finds half of the points that doubling adds, for free. */
const BASE_SIGMA = 1.25;
const INPUT_SIGMA = 0.5;
const SMALLEST_OCTAVE = 16;
/** In grey levels. Far below Lowe's, for misty and dark photos: the limit on points does the choosing. */
const MIN_CONTRAST = 0.25;
/** Coarse points survive shrinking and show again in the uncropped photo, so they count for more. */
const SCALE_PREFERENCE = 0.5;
const MAX_EXTREMA = 8192;

let loaded: Kernel<SiftKernel> | undefined;

export function sift(pixels: Pixels, limit: number): LocalFeatures {
  const kernel = (loaded ??= new Kernel<SiftKernel>('sift'));
  return kernel.scoped(() => {
    const extrema = detect(kernel, pixels).sort((a, b) => b.strength - a.strength);
    return describe(kernel, extrema, limit);
  });
}

const sigmaAt = (level: number): number => BASE_SIGMA * 2 ** (level / LEVELS);

function allocateOctave(kernel: Kernel<SiftKernel>, { width, height }: Size, step: number): Octave {
  const stride = Math.ceil(width / 32) * 64;
  const planeBytes = stride * height;
  return { width, height, step, stride, planeBytes, gaussians: kernel.allocate(planeBytes * (LEVELS + 3)) };
}

function planeOf({ gaussians, planeBytes, width, height, stride }: Octave, level: number): Plane {
  return [gaussians + level * planeBytes, width, height, stride];
}

function detect(kernel: Kernel<SiftKernel>, pixels: Pixels): Extremum[] {
  let octave = allocateOctave(kernel, pixels, 1);
  const differences = kernel.allocate(octave.planeBytes * (LEVELS + 2));
  const scratch = kernel.allocate(octave.stride + 128);
  const found = kernel.allocate(MAX_EXTREMA * 16);
  const blur = (from: number, to: number, sigma: number): void => {
    const { gaussians, planeBytes, width, height, stride } = octave;
    const [source, target] = [gaussians + from * planeBytes, gaussians + to * planeBytes];
    kernel.call.blur(source, target, differences + from * planeBytes, width, height, stride, sigma, scratch);
  };

  kernel.call.toGrey(kernel.put(pixels.data), pixels.width, pixels.height, planeOf(octave, 1)[0], octave.stride);
  blur(1, 0, Math.sqrt(BASE_SIGMA ** 2 - INPUT_SIGMA ** 2));

  const extrema: Extremum[] = [];
  while (Math.min(octave.width, octave.height) >= SMALLEST_OCTAVE) {
    const { planeBytes, width, height, stride, step } = octave;
    for (let level = 0; level < LEVELS + 2; level++) {
      blur(level, level + 1, Math.sqrt(sigmaAt(level + 1) ** 2 - sigmaAt(level) ** 2));
    }
    const count = kernel.call.detect(differences, planeBytes, width, height, stride, MIN_CONTRAST, found, MAX_EXTREMA);
    const points = new Float32Array(kernel.buffer, found, count * 4);
    for (let at = 0; at < points.length; at += 4) {
      const level = points[at + 2];
      const strength = points[at + 3] * (step * sigmaAt(level)) ** SCALE_PREFERENCE;
      extrema.push({ octave, x: points[at], y: points[at + 1], level, strength });
    }
    const next = allocateOctave(kernel, { width: (width + 1) >> 1, height: (height + 1) >> 1 }, step * 2);
    kernel.call.halve(planeOf(octave, LEVELS)[0], stride, ...planeOf(next, 0));
    octave = next;
  }
  return extrema;
}

function describe(kernel: Kernel<SiftKernel>, extrema: Extremum[], limit: number): LocalFeatures {
  const descriptors = kernel.allocate(limit * DESCRIPTOR_LENGTH);
  const anglesAt = kernel.allocate(18 * 4);
  const angles = new Float32Array(kernel.buffer, anglesAt, 18);
  const keypoints: Keypoint[] = [];
  for (const { octave, x, y, level } of extrema) {
    if (keypoints.length === limit) break;
    const [plane, width, height, stride] = planeOf(octave, Math.round(level));
    const { step } = octave;
    const sigma = sigmaAt(level);
    const count = kernel.call.orient(plane, width, height, stride, x, y, sigma, anglesAt);
    for (let index = 0; index < count && keypoints.length < limit; index++) {
      const angle = angles[index];
      const out = descriptors + keypoints.length * DESCRIPTOR_LENGTH;
      kernel.call.describe(plane, width, height, stride, x, y, sigma, angle, out);
      keypoints.push({ x: x * step + 0.5, y: y * step + 0.5, scale: sigma * step, angle });
    }
  }
  return { keypoints, descriptors: new Uint8Array(kernel.take(descriptors, keypoints.length * DESCRIPTOR_LENGTH)) };
}
