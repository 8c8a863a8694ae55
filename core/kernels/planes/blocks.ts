// The 8x8 DCT of JPEG (ITU-T T.81, A.3.3), after Arai, Agui and Nakajima (1988), and comparing blocks through it.
import { prescale, storeTransposed, times } from '../jpeg/transform';

const SAMPLES = memory.data(256, 16);
const HALFWAY = memory.data(256, 16);
const OWN = memory.data(256, 16);
const OTHER = memory.data(256, 16);
/** What the quick transform's coefficients must be multiplied by. */
const SCALES = memory.data(256, 16);

/** Call it once. */
export function prepareTransform(): void {
  for (let i = 0; i < 64; i++) store<f32>(SCALES + 4 * i, 0.125 / (prescale(i & 7) * prescale(i >> 3)));
}

/** Transforms the columns of an 8x8 block of f32, and writes them as rows. */
function transformColumns(from: usize, out: usize): void {
  for (const end = from + 32; from < end; from += 16, out += 128) {
    const sum07 = f32x4.add(v128.load(from), v128.load(from, 224));
    const gap07 = f32x4.sub(v128.load(from), v128.load(from, 224));
    const sum16 = f32x4.add(v128.load(from, 32), v128.load(from, 192));
    const gap16 = f32x4.sub(v128.load(from, 32), v128.load(from, 192));
    const sum25 = f32x4.add(v128.load(from, 64), v128.load(from, 160));
    const gap25 = f32x4.sub(v128.load(from, 64), v128.load(from, 160));
    const sum34 = f32x4.add(v128.load(from, 96), v128.load(from, 128));
    const gap34 = f32x4.sub(v128.load(from, 96), v128.load(from, 128));

    const outer = f32x4.add(sum07, sum34);
    const inner = f32x4.add(sum16, sum25);
    const bend = f32x4.sub(sum07, sum34);
    const turn = times(f32x4.add(f32x4.sub(sum16, sum25), bend), 0.70710677);

    const near = f32x4.add(gap34, gap25);
    const far = f32x4.add(gap16, gap07);
    const shared = times(f32x4.sub(near, far), 0.38268343);
    const low = f32x4.add(times(near, 0.5411961), shared);
    const high = f32x4.add(times(far, 1.306563), shared);
    const middle = times(f32x4.add(gap25, gap16), 0.70710677);
    const plus = f32x4.add(gap07, middle);
    const minus = f32x4.sub(gap07, middle);

    storeTransposed(out, f32x4.add(outer, inner), f32x4.add(plus, high), f32x4.add(bend, turn), f32x4.sub(minus, low));
    const back = out + 16;
    storeTransposed(back, f32x4.sub(outer, inner), f32x4.add(minus, low), f32x4.sub(bend, turn), f32x4.sub(plus, high));
  }
}

/** Leaves the coefficients without their `SCALES`. */
function transform(block: usize, stride: i32, out: usize): void {
  for (let at = SAMPLES; at < SAMPLES + 256; at += 32, block += stride) {
    const row = i16x8.sub(v128.load8x8_u(block), i16x8.splat(128));
    v128.store(at, f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(row)));
    v128.store(at, f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_s(row)), 16);
  }
  transformColumns(SAMPLES, HALFWAY);
  transformColumns(HALFWAY, out);
}

/** Writes 64 coefficients (f32), row by row, for each of `count` blocks that lie `step` samples apart in a row. */
export function transformBlocks(block: usize, stride: i32, count: i32, step: i32, out: usize): void {
  for (; count > 0; count--, block += step, out += 256) {
    transform(block, stride, out);
    for (let at = 0; at < 256; at += 16) v128.store(out + at, f32x4.mul(v128.load(out + at), v128.load(SCALES + at)));
  }
}

/** Of 64 squared coefficients, summed in four lanes: the root mean square of the samples that they make. */
function level(squares: v128): f32 {
  const halves = f32x4.add(squares, v128.shuffle<f32>(squares, squares, 2, 3, 0, 1));
  return Mathf.sqrt(f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1)) / 8;
}

function plusSquare(sum: v128, values: v128): v128 {
  return f32x4.add(sum, f32x4.mul(values, values));
}

/**
 * Compares a row of blocks, which begin at `left` and every 8 samples, and are moved inside where they would overhang.
 * The other's coefficients are multiplied by `gains`, and a gap within `tolerances` counts as none. Writes four f32 for
 * each block, in grey levels: what is left of the gaps, each picture's contrast, and the gap between their means.
 */
export function compareBlocks(
  own: usize,
  ownStride: i32,
  other: usize,
  otherStride: i32,
  left: i32,
  width: i32,
  gains: usize,
  tolerances: usize,
  out: usize,
): void {
  for (; left < width; left += 8, out += 16) {
    const x = min(max(left, 0), width - 8);
    transform(own + x, ownStride, OWN);
    transform(other + x, otherStride, OTHER);
    const meanGap = (load<f32>(OWN) - load<f32>(OTHER)) / 64;
    store<f32>(OWN, meanGap * 64);
    store<f32>(OTHER, 0);
    let excess = f32x4.splat(0);
    let ownContrast = f32x4(-64 * meanGap * meanGap, 0, 0, 0);
    let otherContrast = excess;
    for (let at = 0; at < 256; at += 16) {
      const mine = f32x4.mul(v128.load(OWN + at), v128.load(SCALES + at));
      const theirs = f32x4.mul(f32x4.mul(v128.load(OTHER + at), v128.load(SCALES + at)), v128.load(gains + at));
      const gap = f32x4.sub(f32x4.abs(f32x4.sub(mine, theirs)), v128.load(tolerances + at));
      excess = plusSquare(excess, f32x4.pmax(gap, f32x4.splat(0)));
      ownContrast = plusSquare(ownContrast, mine);
      otherContrast = plusSquare(otherContrast, theirs);
    }
    store<f32>(out, level(excess));
    store<f32>(out, level(f32x4.abs(ownContrast)), 4);
    store<f32>(out, level(otherContrast), 8);
    store<f32>(out, meanGap, 12);
  }
}
