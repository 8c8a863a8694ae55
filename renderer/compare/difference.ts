// Finds where two aligned pictures differ, forgiving compression noise and a slight error in their alignment.
import type { Rectangle, Size } from '../../electron/contract.ts';

/** Four bytes a pixel. A pixel that isn't opaque lies outside the photo. */
export interface Raster extends Size {
  data: Uint8ClampedArray;
}

export interface Difference {
  /** For each pixel, from 0 (the same) to 255. */
  strength: Uint8ClampedArray;
  /** The share of the common area that differs. */
  share: number;
  /** Boxes around the separate places that differ, largest first. */
  spots: Rectangle[];
  /** One is lighter, darker or tinted throughout, however slightly. */
  toneDiffers: boolean;
}

/** Levels out of 255 that compression may change a pixel by. */
const NOISE = 22;
const CELL = 8;
/** Fewer differing pixels in a cell are specks. */
const MIN_PIXELS = 5;
/** Differing cells this many apart are one spot. */
const SPOT_GAP = 3;
const TONE_SHIFT = 3;

export function findDifference(one: Raster, other: Raster): Difference {
  const [first, second] = [one, other].map(toYCbCr);
  const { width, height } = first;
  const slack = Math.max(1, Math.round(Math.max(width, height) / 800));
  const columns = Math.ceil(width / CELL);
  const cellOf = (pixel: number): number =>
    Math.floor(pixel / width / CELL) * columns + Math.floor((pixel % width) / CELL);

  const strength = new Uint8ClampedArray(width * height);
  const differing = new Uint8Array(columns * Math.ceil(height / CELL));
  const shifts = new Float32Array(differing.length * 3);
  let common = 0;
  for (let pixel = 0; pixel < strength.length; pixel++) {
    if (!inBoth(first, second, pixel)) continue;
    common++;
    const cell = cellOf(pixel);
    let excess = 0;
    for (let channel = 0; channel < 3; channel++) {
      const change = first.data[pixel * 4 + channel] - second.data[pixel * 4 + channel];
      shifts[cell * 3 + channel] += change;
      if (Math.abs(change) <= NOISE) continue;
      const reach = channel === 0 ? slack : slack + 2; // Most formats keep colour at half the resolution.
      excess = Math.max(
        excess,
        beyond(first, second, pixel, channel, reach),
        beyond(second, first, pixel, channel, reach),
      );
    }
    if (excess <= NOISE) continue;
    strength[pixel] = 90 + 3 * (excess - NOISE);
    differing[cell]++;
  }

  let changed = 0;
  for (let pixel = 0; pixel < strength.length; pixel++) {
    if (strength[pixel] && differing[cellOf(pixel)] < MIN_PIXELS) strength[pixel] = 0;
    if (strength[pixel]) changed++;
  }
  const shifted = shifts.filter((sum) => Math.abs(sum) > TONE_SHIFT * CELL * CELL).length;
  return {
    strength,
    share: common && changed / common,
    spots: findSpots(differing, columns),
    toneDiffers: shifted * CELL * CELL > common * 0.6,
  };
}

/** Turns both grey, and gives the second the tones of the first, so that only their content can differ. */
export function levelTones(first: Raster, second: Raster): void {
  const [reference, own] = [first, second].map(({ data }) => {
    const histogram = new Uint32Array(256);
    for (let at = 0; at < data.length; at += 4) {
      data[at] = data[at + 1] = data[at + 2] = lumaAt(data, at);
      if (inBoth(first, second, at / 4)) histogram[data[at]]++;
    }
    return histogram;
  });
  // Histogram matching: each level goes to the level that has as many darker pixels in the reference.
  const table = new Uint8Array(256);
  for (let level = 0, target = 0, darker = 0, passed = reference[0]; level < 256; darker += own[level++]) {
    while (target < 255 && passed < darker + own[level] / 2) passed += reference[++target];
    table[level] = target;
  }
  const { data } = second;
  for (let at = 0; at < data.length; at += 4) data[at] = data[at + 1] = data[at + 2] = table[data[at]];
}

function lumaAt(data: Uint8ClampedArray, at: number): number {
  return 0.299 * data[at] + 0.587 * data[at + 1] + 0.114 * data[at + 2];
}

function toYCbCr({ width, height, data: rgba }: Raster): Raster {
  const data = rgba.slice();
  for (let at = 0; at < data.length; at += 4) {
    const luma = lumaAt(rgba, at);
    data[at] = luma;
    data[at + 1] = 128 + 0.564 * (rgba[at + 2] - luma);
    data[at + 2] = 128 + 0.713 * (rgba[at] - luma);
  }
  return { width, height, data };
}

function inBoth(first: Raster, second: Raster, pixel: number): boolean {
  return first.data[pixel * 4 + 3] === 255 && second.data[pixel * 4 + 3] === 255;
}

/** How far a value of one picture lies outside the range of values around the same place in the other. */
function beyond(one: Raster, { data, width, height }: Raster, pixel: number, channel: number, reach: number): number {
  const [x, y] = [pixel % width, Math.floor(pixel / width)];
  // At the rim, its counterpart may lie outside the picture.
  if (x < reach || y < reach || x >= width - reach || y >= height - reach) return 0;
  let [least, most] = [255, 0];
  for (let row = y - reach; row <= y + reach; row++) {
    for (let column = x - reach; column <= x + reach; column++) {
      const value = data[(row * width + column) * 4 + channel];
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
  }
  const value = one.data[pixel * 4 + channel];
  // Resizing softens or rings at an edge, in proportion to its contrast.
  return Math.max(least - value, value - most) - (most - least) / 4;
}

function findSpots(differing: Uint8Array, columns: number): Rectangle[] {
  const open = new Set<number>();
  differing.forEach((pixels, cell) => pixels >= MIN_PIXELS && open.add(cell));
  const spots: Rectangle[] = [];
  for (const seed of open) {
    open.delete(seed);
    let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
    const cells = [seed];
    for (const cell of cells) {
      const [x, y] = [cell % columns, Math.floor(cell / columns)];
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
      for (let row = y - SPOT_GAP; row <= y + SPOT_GAP; row++) {
        for (let column = Math.max(0, x - SPOT_GAP); column <= Math.min(columns - 1, x + SPOT_GAP); column++) {
          if (open.delete(row * columns + column)) cells.push(row * columns + column);
        }
      }
    }
    spots.push({ x: left * CELL, y: top * CELL, width: (right - left + 1) * CELL, height: (bottom - top + 1) * CELL });
  }
  return spots.sort((a, b) => b.width * b.height - a.width * a.height);
}
