// Samples of a picture's 8x8 DCT, on the grid that its JPEG encoder used.
import { luma } from '../features/appearance.ts';
import type { Pixels } from '../model/picture.ts';

const MAX_BLOCKS = 600;
const COSINES = Float32Array.from({ length: 64 }, (_, index) => {
  const [frequency, place] = [index >> 3, index & 7];
  return Math.cos(((2 * place + 1) * frequency * Math.PI) / 16) * (frequency ? 0.5 : Math.SQRT1_2 / 2);
});

/**
 * 64 coefficients, row by row, for each of some blocks spread evenly over the picture. `orientation` is the EXIF
 * orientation that made it upright: the blocks are laid out as the file stores them.
 */
export function spectrumOf({ data, width, height }: Pixels, orientation = 1): Float32Array {
  const transposed = orientation > 4;
  const [flipX, flipY] = [[2, 3, 6, 7].includes(orientation), [3, 4, 7, 8].includes(orientation)];
  const [right, down] = [flipX ? -3 : 3, (flipY ? -3 : 3) * width];
  const origin = ((flipY ? height - 1 : 0) * width + (flipX ? width - 1 : 0)) * 3;
  const [across, along] = transposed ? [down, right] : [right, down];
  const [columns, rows] = transposed ? [height >> 3, width >> 3] : [width >> 3, height >> 3];

  const count = Math.min(MAX_BLOCKS, columns * rows);
  const spectrum = new Float32Array(count * 64);
  const [samples, halfway] = [new Float32Array(64), new Float32Array(64)];
  for (let sample = 0; sample < count; sample++) {
    // Steps of the golden ratio never fall in with a regular pattern.
    const column = count < MAX_BLOCKS ? sample % columns : Math.floor(((sample * 0.618034) % 1) * columns);
    const corner = origin + column * 8 * across + Math.floor((sample * rows) / count) * 8 * along;
    for (let at = 0; at < 64; at++) samples[at] = luma(data, corner + (at & 7) * across + (at >> 3) * along);
    transformRows(samples, halfway, 0);
    transformRows(halfway, spectrum, sample * 64);
  }
  return spectrum;
}

/** The DCT of each row, written as a column. */
function transformRows(from: Float32Array, to: Float32Array, start: number): void {
  for (let row = 0; row < 8; row++) {
    for (let frequency = 0; frequency < 8; frequency++) {
      let sum = 0;
      for (let place = 0; place < 8; place++) sum += from[row * 8 + place] * COSINES[frequency * 8 + place];
      to[start + frequency * 8 + row] = sum;
    }
  }
}

/** A coefficient's higher frequency, from 0 to 7. */
export const bandOf = (index: number): number => Math.max(index & 7, (index >> 3) & 7);
