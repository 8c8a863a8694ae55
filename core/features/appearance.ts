// What a picture looks like as a whole, beside its local features.
import type { Pixels } from '../model/picture.ts';

const [HUES, SATURATIONS, VALUES] = [20, 5, 4];
export const COLOUR_BYTES = HUES * SATURATIONS * VALUES;
/** Below the usual square root: which colours are there says more about a scene than how much of each. */
const COUNT_POWER = 0.3;
/** The histogram's length. No bin of a real photo reaches half of it. */
export const COLOUR_LENGTH = 512;
const SAMPLED_PIXELS = 5000;

const LAYOUT_SIDE = 8;
export const LAYOUT_BYTES = LAYOUT_SIDE ** 2;

export const luma = (data: Uint8Array, at: number): number =>
  0.299 * data[at] + 0.587 * data[at + 1] + 0.114 * data[at + 2];

/** An HSV histogram in which each pixel is shared among its eight nearest bins. */
export function colourHistogram({ data, width, height }: Pixels): Uint8ClampedArray {
  const bins = new Float32Array(COLOUR_BYTES);
  const step = Math.max(1, Math.floor(Math.sqrt((width * height) / SAMPLED_PIXELS)));
  for (let y = 0; y < height; y += step) {
    for (let at = y * width * 3; at < (y + 1) * width * 3; at += step * 3) {
      const r = data[at];
      const g = data[at + 1];
      const b = data[at + 2];
      const top = Math.max(r, g, b);
      const chroma = top - Math.min(r, g, b);
      const sixths =
        chroma && (top === r ? (g - b) / chroma + 6 : top === g ? (b - r) / chroma + 2 : (r - g) / chroma + 4);
      const hue = (sixths * HUES) / 6;
      const saturation = Math.sqrt(chroma / (top + 8)) * (SATURATIONS - 1);
      const value = (top / 256) * (VALUES - 1);
      const h = hue | 0;
      const s = saturation | 0;
      const v = value | 0;
      for (let corner = 0; corner < 4; corner++) {
        const nextHue = corner & 1;
        const nextSaturation = corner >> 1;
        const share = Math.abs(1 - nextHue - hue + h) * Math.abs(1 - nextSaturation - saturation + s);
        const bin = (((h + nextHue) % HUES) * SATURATIONS + s + nextSaturation) * VALUES + v;
        bins[bin] += share * (1 - value + v);
        bins[bin + 1] += share * (value - v);
      }
    }
  }
  const damped = bins.map((count) => count && count ** COUNT_POWER);
  const scale = COLOUR_LENGTH / Math.hypot(...damped);
  return new Uint8ClampedArray(damped.map((count) => count * scale));
}

/** The brightness of 8x8 patches, which finds the copies of pictures that have no features: sky, fog, darkness. */
export function layoutOf({ data, width, height }: Pixels): Uint8ClampedArray {
  const samples = 8;
  const side = LAYOUT_SIDE * samples;
  const sums = new Float32Array(LAYOUT_BYTES);
  for (let y = 0; y < side; y++) {
    const row = Math.floor(((y + 0.5) * height) / side) * width;
    for (let x = 0; x < side; x++) {
      const patch = Math.floor(y / samples) * LAYOUT_SIDE + Math.floor(x / samples);
      sums[patch] += luma(data, (row + Math.floor(((x + 0.5) * width) / side)) * 3) / samples ** 2;
    }
  }
  return new Uint8ClampedArray(sums);
}
