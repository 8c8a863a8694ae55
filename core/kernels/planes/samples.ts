import { blendRows, HALF, narrow } from '../resize/index';

/** The samples that one entry of a filter names, weighted, in four partial sums. `taps` is a multiple of 8. */
function weighted(row: usize, entry: usize, taps: i32): v128 {
  let sum = i32x4.splat(HALF / 4);
  row += load<i32>(entry);
  for (let tap = 0; tap < taps; tap += 8) {
    sum = i32x4.add(sum, i32x4.dot_i16x8_s(v128.load8x8_u(row + tap), v128.load(entry + 2 * tap, 4)));
  }
  return sum;
}

/** The sums of neighbouring lanes, of `a` and then of `b`. */
function pairSums(a: v128, b: v128): v128 {
  return i32x4.add(v128.shuffle<i32>(a, b, 0, 2, 4, 6), v128.shuffle<i32>(a, b, 1, 3, 5, 7));
}

/**
 * Makes `height` rows, whose entries begin at `down`. Row y of the source is at `source` + y * `stride`, and one row
 * more than they name must be readable. `width` is rounded up to 4, and `scratch` holds a source row and its taps.
 */
export function resamplePlane(
  source: usize,
  stride: i32,
  sourceWidth: i32,
  sourceHeight: i32,
  out: usize,
  width: i32,
  height: i32,
  across: usize,
  tapsAcross: i32,
  down: usize,
  tapsDown: i32,
  scratch: usize,
): void {
  const step = 4 + 2 * tapsAcross;
  for (let y = 0; y < height; y++, out += width, down += 4 + 2 * tapsDown) {
    blendRows(source, stride, sourceHeight, sourceWidth, down, tapsDown, scratch);
    for (let x = 0, entry = across; x < width; x += 4, entry += 4 * step) {
      const sums = pairSums(
        pairSums(weighted(scratch, entry, tapsAcross), weighted(scratch, entry + step, tapsAcross)),
        pairSums(weighted(scratch, entry + 2 * step, tapsAcross), weighted(scratch, entry + 3 * step, tapsAcross)),
      );
      v128.store32_lane(out + x, narrow(sums, sums, sums, sums), 0);
    }
  }
}

/** The side of the squares in which a plane is turned, so that both its rows and its columns stay in the cache. */
const TILE = 32;

/** Fills `out` row by row from `start`, moving `across` bytes for each sample and `down` for each row. */
export function turnPlane(start: usize, across: i32, down: i32, out: usize, width: i32, height: i32): void {
  for (let left = 0; left < width; left += TILE) {
    const count = min(TILE, width - left);
    for (let y = 0; y < height; y++) {
      let from = start + y * down + left * across;
      for (let to = out + y * width + left, end = to + count; to < end; to++, from += across) {
        store<u8>(to, load<u8>(from));
      }
    }
  }
}

/** JFIF's weights of red, green and blue, in 14-bit fixed point, for two pixels of four bytes. */
function mixed(pixels: v128, red: i16, green: i16, blue: i16): v128 {
  const weights = i16x8(red, green, blue, 0, red, green, blue, 0);
  const low = i32x4.dot_i16x8_s(i16x8.extend_low_i8x16_u(pixels), weights);
  return pairSums(low, i32x4.dot_i16x8_s(i16x8.extend_high_i8x16_u(pixels), weights));
}

function storeFour(out: usize, sums: v128): void {
  const rounded = i32x4.add(sums, i32x4.splat(HALF));
  v128.store32_lane(out, narrow(rounded, rounded, rounded, rounded), 0);
}

/** Two samples of chroma, each the mean of a square of four pixels. */
function storeChroma(out: usize, upper: v128, lower: v128): void {
  const sums = i32x4.add(upper, lower);
  storeFour(out, i32x4.add(i32x4.shr_s(pairSums(sums, sums), 2), i32x4.splat(128 * 2 * HALF)));
}

/**
 * Splits rows of RGB or RGBA into luma, chroma of half the width and height, and alpha. Each row of a plane is
 * `stride` bytes, a multiple of 8 with 8 to spare, or half of that for chroma.
 */
export function splitRows(
  rows: usize,
  rowBytes: i32,
  bands: i32,
  width: i32,
  height: i32,
  stride: i32,
  luma: usize,
  blue: usize,
  red: usize,
  alpha: usize,
): void {
  const spread = i32x4.add(i32x4.splat(0x03020100), i32x4.mul(i32x4(0, 1, 2, 3), i32x4.splat(bands * 0x01010101)));
  for (let y = 0; y < height; y += 2, blue += stride / 2, red += stride / 2) {
    const next = min(y + 1, height - 1);
    for (let x = 0; x < width; x += 4) {
      const upper = i8x16.relaxed_swizzle(v128.load(rows + y * rowBytes + x * bands), spread);
      const lower = i8x16.relaxed_swizzle(v128.load(rows + next * rowBytes + x * bands), spread);
      storeFour(luma + y * stride + x, mixed(upper, 4899, 9617, 1868));
      storeFour(luma + next * stride + x, mixed(lower, 4899, 9617, 1868));
      storeChroma(blue + x / 2, mixed(upper, -2765, -5427, 8192), mixed(lower, -2765, -5427, 8192));
      storeChroma(red + x / 2, mixed(upper, 8192, -6860, -1332), mixed(lower, 8192, -6860, -1332));
      if (bands < 4) continue;
      v128.store32_lane(alpha + y * stride + x, i8x16.relaxed_swizzle(upper, i32x4.splat(0x0f0b0703)), 0);
      v128.store32_lane(alpha + next * stride + x, i8x16.relaxed_swizzle(lower, i32x4.splat(0x0f0b0703)), 0);
    }
  }
}
