// From planes of samples to RGB rows (JFIF). Planes of lower resolution are interpolated between sample centres.
import { Component } from './component';

/**
 * Row `y` of a plane that is `fx` by `fy` times smaller than the picture. `out` and `between` hold a row each, and
 * `between` has room before it.
 */
export function fullRow(
  plane: Component,
  fx: i32,
  fy: i32,
  width: i32,
  height: i32,
  y: i32,
  between: usize,
  out: usize,
): usize {
  const stride = plane.columns * plane.side;
  if (fx == 1 && fy == 1) return plane.samples + y * stride;
  const count = (width + fx - 1) / fx;
  // In 1/128 of a sample, and one sample on, to stay positive.
  const place = ((2 * y + 1) * 64) / fy + 64;
  const upper = plane.samples + max((place >> 7) - 1, 0) * stride;
  const lower = plane.samples + min(place >> 7, (height - 1) / fy) * stride;
  const share = i16x8.splat(<i16>((place & 127) << 8));
  for (let x = 0; x < count; x += 8) {
    const above = i16x8.shl(v128.load8x8_u(upper + x), 4);
    const below = i16x8.shl(v128.load8x8_u(lower + x), 4);
    v128.store(between + 2 * x, i16x8.add(above, i16x8.q15mulr_sat_s(i16x8.sub(below, above), share)));
  }
  store<u16>(between - 2, load<u16>(between));
  store<u16>(between + 2 * count, load<u16>(between + 2 * count - 2));

  if (fx == 2) {
    for (let at = 0; at < 2 * count; at += 16) {
      const near = i16x8.add(i16x8.mul(v128.load(between + at), i16x8.splat(3)), i16x8.splat(31));
      const left = i16x8.shr_u(i16x8.add(near, v128.load(between + at - 2)), 6);
      const right = i16x8.shr_u(i16x8.add(i16x8.add(near, i16x8.splat(1)), v128.load(between + at + 2)), 6);
      v128.store(out + at, v128.or(left, i16x8.shl(right, 8)));
    }
    return out;
  }
  for (let x = 0, step = (1 << 14) / fx, across = (step >> 1) + (1 << 13); x < width; x++, across += step) {
    const at = between + 2 * (across >> 14);
    const left = <i32>load<u16>(at - 2);
    store<u8>(out + x, (left + (((<i32>load<u16>(at) - left) * (across & 16383)) >> 14) + 8) >> 4);
  }
  return out;
}

/** Writes 16 pixels, and four bytes beyond them. */
function storeRgb(out: usize, r: v128, g: v128, b: v128): void {
  const low = i8x16.shuffle(r, g, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  const high = i8x16.shuffle(r, g, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
  storeEight(out, low, i16x8.extend_low_i8x16_u(b));
  storeEight(out + 24, high, i16x8.extend_high_i8x16_u(b));
}

function storeEight(out: usize, redGreen: v128, blue: v128): void {
  const packed = i8x16(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1);
  v128.store(out, i8x16.relaxed_swizzle(i16x8.shuffle(redGreen, blue, 0, 8, 1, 9, 2, 10, 3, 11), packed));
  v128.store(out, i8x16.relaxed_swizzle(i16x8.shuffle(redGreen, blue, 4, 12, 5, 13, 6, 14, 7, 15), packed), 12);
}

export function greyRow(luma: usize, width: i32, out: usize): void {
  for (let x = 0; x < width; x += 16) {
    const grey = v128.load(luma + x);
    storeRgb(out + 3 * x, grey, grey, grey);
  }
}

/** Eight chroma samples about zero, doubled, since the factors below are halved to fit 15 bits. */
function chroma(at: usize): v128 {
  return i16x8.shl(i16x8.sub(v128.load8x8_u(at), i16x8.splat(128)), 1);
}

function plus(luma: v128, difference: v128, factor: i16): v128 {
  return i16x8.add(luma, i16x8.q15mulr_sat_s(difference, i16x8.splat(factor)));
}

export function colourRow(luma: usize, blue: usize, red: usize, width: i32, out: usize): void {
  for (let x = 0; x < width; x += 16) {
    const y0 = v128.load8x8_u(luma + x);
    const y1 = v128.load8x8_u(luma + x, 8);
    const cb0 = chroma(blue + x);
    const cb1 = chroma(blue + x + 8);
    const cr0 = chroma(red + x);
    const cr1 = chroma(red + x + 8);
    storeRgb(
      out + 3 * x,
      i8x16.narrow_i16x8_u(plus(y0, cr0, 22970), plus(y1, cr1, 22970)),
      i8x16.narrow_i16x8_u(plus(plus(y0, cb0, -5638), cr0, -11700), plus(plus(y1, cb1, -5638), cr1, -11700)),
      i8x16.narrow_i16x8_u(plus(y0, cb0, 29032), plus(y1, cb1, 29032)),
    );
  }
}
