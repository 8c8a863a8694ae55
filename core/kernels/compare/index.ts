// Comparing two RGB pictures pixel against pixel.

function pixel(at: usize): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(at))));
}

function between(from: v128, to: v128, share: f32): v128 {
  return f32x4.add(from, f32x4.mul(f32x4.sub(to, from), f32x4.splat(share)));
}

/** Fills `target` from `source`, bilinearly. The transform takes target pixels to source pixels. */
export function warp(
  source: usize,
  sourceWidth: i32,
  sourceHeight: i32,
  target: usize,
  width: i32,
  height: i32,
  a: f32,
  b: f32,
  c: f32,
  d: f32,
  e: f32,
  f: f32,
): void {
  const stride = sourceWidth * 3;
  const last = f32x4(f32(sourceWidth - 1), f32(sourceHeight - 1), 0, 0);
  for (let y = 0; y < height; y++) {
    let point = f32x4(a * 0.5 + c * (f32(y) + 0.5) + e - 0.5, b * 0.5 + d * (f32(y) + 0.5) + f - 0.5, 0, 0);
    for (let x = 0; x < width; x++, target += 3) {
      const inside = f32x4.pmin(f32x4.pmax(point, f32x4.splat(0)), last);
      const whole = i32x4.relaxed_trunc_f32x4_s(inside);
      const share = f32x4.sub(inside, f32x4.floor(inside));
      const at = source + i32x4.extract_lane(whole, 1) * stride + i32x4.extract_lane(whole, 0) * 3;
      const across = f32x4.extract_lane(share, 0);
      const upper = between(pixel(at), pixel(at + 3), across);
      const lower = between(pixel(at + stride), pixel(at + stride + 3), across);
      const mixed = i32x4.relaxed_trunc_f32x4_s(f32x4.nearest(between(upper, lower, f32x4.extract_lane(share, 1))));
      v128.store32_lane(target, i8x16.relaxed_swizzle(mixed, i32x4.splat(0x080400)), 0);
      point = f32x4.add(point, f32x4(a, b, 0, 0));
    }
  }
}

/** One channel of four pixels, about zero so that sums of squares keep their precision. */
function channel(bytes: v128, picks: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.sub(i8x16.relaxed_swizzle(bytes, picks), i32x4.splat(128)));
}

function luma(red: v128, green: v128, blue: v128): v128 {
  const partial = f32x4.add(f32x4.mul(red, f32x4.splat(0.299)), f32x4.mul(green, f32x4.splat(0.587)));
  return f32x4.add(partial, f32x4.mul(blue, f32x4.splat(0.114)));
}

function sum(lanes: v128): f32 {
  const halves = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

/**
 * Describes square blocks of `side` pixels, a multiple of 4; the last of a row or column lies against the edge.
 * Writes nine planes of floats: each picture's mean luma, Cb, Cr and luma variance, and the lumas' covariance.
 */
export function moments(first: usize, second: usize, width: i32, height: i32, side: i32, out: usize): void {
  const reds = i8x16(0, -1, -1, -1, 3, -1, -1, -1, 6, -1, -1, -1, 9, -1, -1, -1);
  const greens = i8x16(1, -1, -1, -1, 4, -1, -1, -1, 7, -1, -1, -1, 10, -1, -1, -1);
  const blues = i8x16(2, -1, -1, -1, 5, -1, -1, -1, 8, -1, -1, -1, 11, -1, -1, -1);
  const plane = ((width + side - 1) / side) * ((height + side - 1) / side) * 4;
  const share = f32(1) / f32(side * side);
  for (let top = 0; top < height; top += side) {
    for (let left = 0; left < width; left += side, out += 4) {
      const zero = f32x4.splat(0);
      let lumaA = zero,
        blueA = zero,
        redA = zero,
        squaresA = zero;
      let lumaB = zero,
        blueB = zero,
        redB = zero,
        squaresB = zero;
      let products = zero;
      let row = (min(top, height - side) * width + min(left, width - side)) * 3;
      for (let y = 0; y < side; y++, row += width * 3) {
        for (let at = row; at < row + side * 3; at += 12) {
          const p = v128.load(first + at);
          const q = v128.load(second + at);
          const a = luma(channel(p, reds), channel(p, greens), channel(p, blues));
          const b = luma(channel(q, reds), channel(q, greens), channel(q, blues));
          lumaA = f32x4.add(lumaA, a);
          blueA = f32x4.add(blueA, channel(p, blues));
          redA = f32x4.add(redA, channel(p, reds));
          squaresA = f32x4.add(squaresA, f32x4.mul(a, a));
          lumaB = f32x4.add(lumaB, b);
          blueB = f32x4.add(blueB, channel(q, blues));
          redB = f32x4.add(redB, channel(q, reds));
          squaresB = f32x4.add(squaresB, f32x4.mul(b, b));
          products = f32x4.add(products, f32x4.mul(a, b));
        }
      }
      const meanA = sum(lumaA) * share;
      const meanB = sum(lumaB) * share;
      storeBlock(out, plane, meanA, sum(blueA) * share, sum(redA) * share, sum(squaresA) * share);
      storeBlock(out + 4 * plane, plane, meanB, sum(blueB) * share, sum(redB) * share, sum(squaresB) * share);
      store<f32>(out + 8 * plane, sum(products) * share - meanA * meanB);
    }
  }
}

function storeBlock(out: usize, plane: i32, mean: f32, blue: f32, red: f32, meanSquare: f32): void {
  store<f32>(out, mean + 128);
  store<f32>(out + plane, (blue - mean) * 0.564);
  store<f32>(out + 2 * plane, (red - mean) * 0.713);
  store<f32>(out + 3 * plane, max<f32>(meanSquare - mean * mean, 0));
}
