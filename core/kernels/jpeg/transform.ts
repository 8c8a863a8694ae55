// From a block's coefficients to its samples. A reduced block is the inverse transform of the lowest frequencies
// alone. The full one follows Arai, Agui and Nakajima (1988), whose scale factors are folded into the quantisation.
import { Component } from './component';

const FIRST = memory.data(256, 16);
const SECOND = memory.data(256, 16);

/** Sample x of frequency u, at 4u + x. */
const BASIS_4 = memory.data<f32>(
  [1, 1, 1, 1, 1.306563, 0.5411961, -0.5411961, -1.306563, 1, -1, -1, 1, 0.5411961, -1.306563, 1.306563, -0.5411961],
  16,
);
const BASIS_2 = memory.data<f32>([1, 1, 0, 0, 1, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], 16);

export function prescale(frequency: i32): f32 {
  return frequency ? <f32>Math.SQRT2 * Mathf.cos((<f32>frequency * Mathf.PI) / 16) : 1;
}

/** `steps` are 64 u16, row by row. Deeper samples are scaled down to 8 bits here. */
export function prepareFactors(component: Component, steps: usize, precision: i32): void {
  for (let i = 0; i < 64; i++) {
    const scale: f32 = component.side == 8 ? prescale(i & 7) * prescale(i >> 3) : 1;
    store<f32>(component.factors + 4 * i, (<f32>load<u16>(steps + 2 * i) * scale) / <f32>(8 << (precision - 8)));
  }
}

function dequantised(block: usize, factors: usize, index: i32): v128 {
  return f32x4.mul(f32x4.convert_i32x4_s(v128.load16x4_s(block + 2 * index)), v128.load(factors + 4 * index));
}

export function times(values: v128, factor: f32): v128 {
  return f32x4.mul(values, f32x4.splat(factor));
}

/** Adding 1.5 * 2^23 leaves a float's rounded value in its low bits, which is quicker than converting it. */
function levels(values: v128): v128 {
  return i32x4.sub(f32x4.add(values, f32x4.splat(12582912)), i32x4.splat(0x4b400000 - 128));
}

function bytesOf(a: v128, b: v128, c: v128, d: v128): v128 {
  return i8x16.narrow_i16x8_u(i16x8.narrow_i32x4_s(levels(a), levels(b)), i16x8.narrow_i32x4_s(levels(c), levels(d)));
}

export function storeTransposed(out: usize, a: v128, b: v128, c: v128, d: v128): void {
  const abLow = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
  const abHigh = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const cdLow = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
  const cdHigh = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  v128.store(out, v128.shuffle<f64>(abLow, cdLow, 0, 2));
  v128.store(out, v128.shuffle<f64>(abLow, cdLow, 1, 3), 32);
  v128.store(out, v128.shuffle<f64>(abHigh, cdHigh, 0, 2), 64);
  v128.store(out, v128.shuffle<f64>(abHigh, cdHigh, 1, 3), 96);
}

/** Transforms the columns of an 8x8 block of f32, and writes them as rows. */
function transformColumns(from: usize, out: usize): void {
  for (const end = from + 32; from < end; from += 16, out += 128) {
    const sum04 = f32x4.add(v128.load(from), v128.load(from, 128));
    const gap04 = f32x4.sub(v128.load(from), v128.load(from, 128));
    const sum26 = f32x4.add(v128.load(from, 64), v128.load(from, 192));
    const gap26 = f32x4.sub(times(f32x4.sub(v128.load(from, 64), v128.load(from, 192)), 1.4142135), sum26);
    const even0 = f32x4.add(sum04, sum26);
    const even1 = f32x4.add(gap04, gap26);
    const even2 = f32x4.sub(gap04, gap26);
    const even3 = f32x4.sub(sum04, sum26);

    const sum53 = f32x4.add(v128.load(from, 160), v128.load(from, 96));
    const gap53 = f32x4.sub(v128.load(from, 160), v128.load(from, 96));
    const sum17 = f32x4.add(v128.load(from, 32), v128.load(from, 224));
    const gap17 = f32x4.sub(v128.load(from, 32), v128.load(from, 224));
    const shared = times(f32x4.add(gap53, gap17), 1.847759);
    const odd0 = f32x4.add(sum17, sum53);
    const odd1 = f32x4.sub(f32x4.sub(shared, times(gap53, 2.613126)), odd0);
    const odd2 = f32x4.sub(times(f32x4.sub(sum17, sum53), 1.4142135), odd1);
    const odd3 = f32x4.sub(f32x4.sub(shared, times(gap17, 1.0823922)), odd2);

    storeTransposed(
      out,
      f32x4.add(even0, odd0),
      f32x4.add(even1, odd1),
      f32x4.add(even2, odd2),
      f32x4.add(even3, odd3),
    );
    const back = out + 16;
    storeTransposed(
      back,
      f32x4.sub(even3, odd3),
      f32x4.sub(even2, odd2),
      f32x4.sub(even1, odd1),
      f32x4.sub(even0, odd0),
    );
  }
}

function paintFull(block: usize, factors: usize, out: usize, stride: i32): void {
  for (let i = 0; i < 64; i += 8) {
    v128.store(FIRST + 4 * i, dequantised(block, factors, i));
    v128.store(FIRST + 4 * i, dequantised(block, factors, i + 4), 16);
  }
  transformColumns(FIRST, SECOND);
  transformColumns(SECOND, FIRST);
  for (let at = FIRST; at < FIRST + 256; at += 64, out += 2 * stride) {
    const rows = bytesOf(v128.load(at), v128.load(at, 16), v128.load(at, 32), v128.load(at, 48));
    v128.store64_lane(out, rows, 0);
    v128.store64_lane(out + stride, rows, 1);
  }
}

/** The sum of four vectors, each weighted by a lane of `weights`. */
function mix(weights: v128, a: v128, b: v128, c: v128, d: v128): v128 {
  const first = f32x4.mul(a, v128.shuffle<f32>(weights, weights, 0, 0, 0, 0));
  const second = f32x4.mul(b, v128.shuffle<f32>(weights, weights, 1, 1, 1, 1));
  const third = f32x4.mul(c, v128.shuffle<f32>(weights, weights, 2, 2, 2, 2));
  const fourth = f32x4.mul(d, v128.shuffle<f32>(weights, weights, 3, 3, 3, 3));
  return f32x4.add(f32x4.add(first, second), f32x4.add(third, fourth));
}

function alongRow(block: usize, factors: usize, row: i32, basis: usize): v128 {
  const weights = dequantised(block, factors, 8 * row);
  return mix(weights, v128.load(basis), v128.load(basis, 16), v128.load(basis, 32), v128.load(basis, 48));
}

function paintHalf(block: usize, factors: usize, out: usize, stride: i32): void {
  const a = alongRow(block, factors, 0, BASIS_4);
  const b = alongRow(block, factors, 1, BASIS_4);
  const c = alongRow(block, factors, 2, BASIS_4);
  const d = alongRow(block, factors, 3, BASIS_4);
  const sum = f32x4.add(a, c);
  const gap = f32x4.sub(a, c);
  const outer = f32x4.add(times(b, 1.306563), times(d, 0.5411961));
  const inner = f32x4.sub(times(b, 0.5411961), times(d, 1.306563));
  const rows = bytesOf(f32x4.add(sum, outer), f32x4.add(gap, inner), f32x4.sub(gap, inner), f32x4.sub(sum, outer));
  v128.store32_lane(out, rows, 0);
  v128.store32_lane(out + stride, rows, 1);
  v128.store32_lane(out + 2 * stride, rows, 2);
  v128.store32_lane(out + 3 * stride, rows, 3);
}

function paintQuarter(block: usize, factors: usize, out: usize, stride: i32): void {
  const a = alongRow(block, factors, 0, BASIS_2);
  const b = alongRow(block, factors, 1, BASIS_2);
  const rows = bytesOf(f32x4.add(a, b), f32x4.sub(a, b), a, a);
  v128.store16_lane(out, rows, 0);
  v128.store16_lane(out + stride, rows, 2);
}

/** At 1/8 scale a block's only sample is its DC coefficient. */
export function paintMeans(component: Component, count: i32): void {
  const factor = v128.load32_splat(component.factors);
  for (let index = 0; index < count; index += 4) {
    const means = f32x4.mul(f32x4.convert_i32x4_s(v128.load16x4_s(component.coefficients + 2 * index)), factor);
    v128.store32_lane(component.samples + index, bytesOf(means, means, means, means), 0);
  }
}

/** Writes a block's samples, the first of them at `out`. */
export function paint(component: Component, block: usize, out: usize): void {
  const side = component.side;
  const stride = component.columns * side;
  if (side == 8) paintFull(block, component.factors, out, stride);
  else if (side == 4) paintHalf(block, component.factors, out, stride);
  else paintQuarter(block, component.factors, out, stride);
}
