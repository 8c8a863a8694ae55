// Extrema of the differences of Gaussians, refined by a quadratic fit and cleared of edges (Lowe, sections 3 and 4).

const BORDER = 5;
const LEVELS = 3;
/** The largest ratio of principal curvatures: more is an edge, along which a point would slide. */
const EDGE_RATIO: f32 = 10;
const MAX_STEPS = 4;

function at(pointer: usize): f32 {
  return f32(load<i16>(pointer));
}

/** Writes x, y, level and contrast as four floats, and returns whether the point is worth keeping. */
function refine(
  planes: usize,
  planeBytes: i32,
  width: i32,
  height: i32,
  stride: i32,
  x: i32,
  y: i32,
  level: i32,
  out: usize,
): bool {
  for (let step = 0; step < MAX_STEPS; step++) {
    const p = planes + level * planeBytes + y * stride + x * 2;
    const up = p + planeBytes;
    const down = p - planeBytes;
    const value = at(p);
    const gx = (at(p + 2) - at(p - 2)) / 2;
    const gy = (at(p + stride) - at(p - stride)) / 2;
    const gs = (at(up) - at(down)) / 2;
    const xx = at(p + 2) + at(p - 2) - 2 * value;
    const yy = at(p + stride) + at(p - stride) - 2 * value;
    const ss = at(up) + at(down) - 2 * value;
    const xy = (at(p + stride + 2) - at(p + stride - 2) - at(p - stride + 2) + at(p - stride - 2)) / 4;
    const xs = (at(up + 2) - at(up - 2) - at(down + 2) + at(down - 2)) / 4;
    const ys = (at(up + stride) - at(up - stride) - at(down + stride) + at(down - stride)) / 4;

    // The offset to the extremum solves H d = -g; these are H's cofactors.
    const cxx = yy * ss - ys * ys;
    const cxy = xs * ys - xy * ss;
    const cxs = xy * ys - xs * yy;
    const cyy = xx * ss - xs * xs;
    const cys = xy * xs - xx * ys;
    const css = xx * yy - xy * xy;
    const determinant = xx * cxx + xy * cxy + xs * cxs;
    const dx = -(cxx * gx + cxy * gy + cxs * gs) / determinant;
    const dy = -(cxy * gx + cyy * gy + cys * gs) / determinant;
    const ds = -(cxs * gx + cys * gy + css * gs) / determinant;
    const reach = max(abs(dx), max(abs(dy), abs(ds)));
    if (!(reach < 4)) return false;

    // A little over a half, or a point midway between two samples would bounce between them.
    if (reach < 0.6) {
      if ((xx + yy) * (xx + yy) * EDGE_RATIO >= (EDGE_RATIO + 1) * (EDGE_RATIO + 1) * css) return false;
      const contrast = abs(value + (gx * dx + gy * dy + gs * ds) / 2) / 64;
      v128.store(out, f32x4(f32(x) + dx, f32(y) + dy, f32(level) + ds, contrast));
      return true;
    }
    x += i32(nearest(dx));
    y += i32(nearest(dy));
    level += i32(nearest(ds));
    if (level < 1 || level > LEVELS || x < BORDER || y < BORDER || x >= width - BORDER || y >= height - BORDER) break;
  }
  return false;
}

/** Which of eight values exceed, on the side of their sign, the three pixels around `row`. */
function beyondRow(signed: v128, negative: v128, row: usize): v128 {
  const left = v128.xor(v128.load(row - 2), negative);
  const right = v128.xor(v128.load(row + 2), negative);
  return i16x8.gt_s(signed, i16x8.max_s(v128.xor(v128.load(row), negative), i16x8.max_s(left, right)));
}

/** Finds up to `capacity` points of at least `contrast` grey levels in one octave's five planes. */
export function detect(
  planes: usize,
  planeBytes: i32,
  width: i32,
  height: i32,
  stride: i32,
  contrast: f32,
  out: usize,
  capacity: i32,
): i32 {
  const floor = i16x8.splat(i16(contrast * 64));
  const one = i16x8.splat(1);
  let count = 0;
  for (let level = LEVELS; level >= 1; level--) {
    for (let y = BORDER; y < height - BORDER; y++) {
      const row = planes + level * planeBytes + y * stride;
      for (let x = BORDER; x < width - BORDER; x += 8) {
        const p = row + x * 2;
        // Flipping the bits of negative values turns minima into maxima. A tie goes to the later sample.
        const negative = i16x8.shr_s(v128.load(p), 15);
        const value = v128.xor(v128.load(p), negative);
        const orEqual = i16x8.add(value, one);
        let peak = v128.and(i16x8.gt_s(value, floor), i16x8.ge_s(value, v128.xor(v128.load(p - 2), negative)));
        peak = v128.and(peak, i16x8.gt_s(value, v128.xor(v128.load(p + 2), negative)));
        peak = v128.and(peak, beyondRow(orEqual, negative, p - stride));
        peak = v128.and(peak, beyondRow(value, negative, p + stride));
        if (!v128.any_true(peak)) continue;
        for (let offset = -stride; offset <= stride; offset += stride) {
          peak = v128.and(peak, beyondRow(orEqual, negative, p - planeBytes + offset));
          peak = v128.and(peak, beyondRow(value, negative, p + planeBytes + offset));
        }
        for (let lanes = i16x8.bitmask(peak); lanes; lanes &= lanes - 1) {
          const column = x + ctz(lanes);
          if (column >= width - BORDER || count == capacity) break;
          if (refine(planes, planeBytes, width, height, stride, column, y, level, out + count * 16)) count++;
        }
      }
    }
  }
  return count;
}
