// Orientations and descriptors (Lowe, sections 5 and 6). Each resamples the point's surroundings on a small grid of
// its own scale and direction, so the work per point is fixed and the spatial weights are a table.

const TURN: f32 = 2 * Mathf.PI;
const PATCH_ROW = 20 * 4;
const patch = memory.data(18 * PATCH_ROW + 16, 16);
const corners = memory.data(18 * PATCH_ROW, 16);
const acrossShares = memory.data(18 * PATCH_ROW, 16);
const downShares = memory.data(18 * PATCH_ROW, 16);
const magnitudes = memory.data(16 * 16 * 4, 16);
const directions = memory.data(16 * 16 * 4, 16);

/** Samples a square of `side` points, a step (ux, uy) apart along its rows, centred on (x, y). */
function samplePatch(
  plane: usize,
  width: i32,
  height: i32,
  stride: i32,
  x: f32,
  y: f32,
  ux: f32,
  uy: f32,
  side: i32,
): void {
  const half = f32(side - 1) / 2;
  const zero = f32x4.splat(0);
  const right = f32x4.splat(f32(width) - 1.01);
  const bottom = f32x4.splat(f32(height) - 1.01);
  for (let row = 0; row < side; row++) {
    const rowX = f32x4.splat(x - (f32(row) - half) * uy);
    const rowY = f32x4.splat(y + (f32(row) - half) * ux);
    let along = f32x4.sub(f32x4(0, 1, 2, 3), f32x4.splat(half));
    for (let at = row * PATCH_ROW; at < row * PATCH_ROW + side * 4; at += 16) {
      const px = f32x4.pmin(f32x4.pmax(f32x4.add(rowX, f32x4.mul(along, f32x4.splat(ux))), zero), right);
      const py = f32x4.pmin(f32x4.pmax(f32x4.add(rowY, f32x4.mul(along, f32x4.splat(uy))), zero), bottom);
      const left = f32x4.floor(px);
      const top = f32x4.floor(py);
      const offset = f32x4.add(f32x4.mul(top, f32x4.splat(f32(stride / 2))), left);
      v128.store(at, i32x4.add(i32x4.shl(i32x4.relaxed_trunc_f32x4_s(offset), 1), i32x4.splat(i32(plane))), corners);
      v128.store(at, f32x4.sub(px, left), acrossShares);
      v128.store(at, f32x4.sub(py, top), downShares);
      along = f32x4.add(along, f32x4.splat(4));
    }
  }
  for (let row = 0; row < side; row++) {
    for (let at = row * PATCH_ROW; at < row * PATCH_ROW + side * 4; at += 16) {
      const a = load<usize>(at, corners);
      const b = load<usize>(at, corners + 4);
      const c = load<usize>(at, corners + 8);
      const d = load<usize>(at, corners + 12);
      const across = v128.load(at, acrossShares);
      const upper = betweenNeighbours(a, b, c, d, across);
      const lower = betweenNeighbours(a + stride, b + stride, c + stride, d + stride, across);
      v128.store(at, f32x4.add(upper, f32x4.mul(f32x4.sub(lower, upper), v128.load(at, downShares))), patch);
    }
  }
}

/** For four pixels, the value `share` of the way to the next on the right. */
function betweenNeighbours(a: usize, b: usize, c: usize, d: usize, share: v128): v128 {
  const pairs = v128.load32_lane(d, v128.load32_lane(c, v128.load32_lane(b, v128.load32_zero(a), 1), 2), 3);
  const left = f32x4.convert_i32x4_s(v128.and(pairs, i32x4.splat(0xffff)));
  const right = f32x4.convert_i32x4_s(i32x4.shr_u(pairs, 16));
  return f32x4.add(left, f32x4.mul(f32x4.sub(right, left), share));
}

/** The gradients of the patch's inner `side` points. Directions run anticlockwise, from 0 to `bins`. */
function measureGradients(side: i32, bins: f32): void {
  const zero = f32x4.splat(0);
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column += 4) {
      const above = patch + row * PATCH_ROW + column * 4;
      const gx = f32x4.sub(v128.load(above, PATCH_ROW + 8), v128.load(above, PATCH_ROW));
      const gy = f32x4.sub(v128.load(above, 4), v128.load(above, 2 * PATCH_ROW + 4));
      const ax = f32x4.abs(gx);
      const ay = f32x4.abs(gy);
      // In turns, atan t is t / 8 + 0.0435 t (1 - t), to a quarter of a degree.
      const t = f32x4.div(f32x4.pmin(ax, ay), f32x4.add(f32x4.pmax(ax, ay), f32x4.splat(1e-6)));
      let turns = f32x4.mul(t, f32x4.sub(f32x4.splat(0.1685), f32x4.mul(t, f32x4.splat(0.0435))));
      turns = v128.bitselect(f32x4.sub(f32x4.splat(0.25), turns), turns, f32x4.gt(ay, ax));
      turns = v128.bitselect(f32x4.sub(f32x4.splat(0.5), turns), turns, f32x4.lt(gx, zero));
      turns = v128.bitselect(f32x4.sub(f32x4.splat(1), turns), turns, f32x4.lt(gy, zero));
      const at = (row * side + column) * 4;
      v128.store(at, f32x4.mul(turns, f32x4.splat(bins * 0.999999)), directions);
      v128.store(at, f32x4.sqrt(f32x4.add(f32x4.mul(gx, gx), f32x4.mul(gy, gy))), magnitudes);
    }
  }
}

const ORIENTATION_BINS = 36;
const ORIENTATION_SIDE = 12;
/** In units of the point's scale. */
const ORIENTATION_STEP: f32 = 0.7;
const orientationWeights = memory.data(ORIENTATION_SIDE * 4, 16);
const votes = memory.data((ORIENTATION_BINS + 8) * 4, 16);
const smoothed = memory.data((ORIENTATION_BINS + 2) * 4, 16);

for (let i = 0; i < ORIENTATION_SIDE; i++) {
  const distance = ((f32(i) - f32(ORIENTATION_SIDE - 1) / 2) * ORIENTATION_STEP) / 1.5;
  store<f32>(i * 4, Mathf.exp((-distance * distance) / 2), orientationWeights);
}

/** Writes the point's dominant directions, in radians clockwise, and returns how many there are (up to 18). */
export function orient(
  plane: usize,
  width: i32,
  height: i32,
  stride: i32,
  x: f32,
  y: f32,
  sigma: f32,
  out: usize,
): i32 {
  samplePatch(plane, width, height, stride, x, y, sigma * ORIENTATION_STEP, 0, ORIENTATION_SIDE + 2);
  measureGradients(ORIENTATION_SIDE, f32(ORIENTATION_BINS));
  memory.fill(votes, 0, (ORIENTATION_BINS + 8) * 4);
  const first = votes + 12; // three bins of wrap-around on either side
  for (let row = 0; row < ORIENTATION_SIDE; row++) {
    for (let column = 0; column < ORIENTATION_SIDE; column++) {
      const at = (row * ORIENTATION_SIDE + column) * 4;
      const direction = load<f32>(at, directions);
      const weight = load<f32>(row * 4, orientationWeights) * load<f32>(column * 4, orientationWeights);
      const vote = load<f32>(at, magnitudes) * weight;
      const next = vote * (direction - floor(direction));
      const bin = first + i32(direction) * 4;
      store<f32>(bin, load<f32>(bin) + vote - next);
      store<f32>(bin, load<f32>(bin, 4) + next, 4);
    }
  }
  store<f32>(first, load<f32>(first) + load<f32>(first, ORIENTATION_BINS * 4));
  memory.copy(votes, first + (ORIENTATION_BINS - 3) * 4, 12);
  memory.copy(first + ORIENTATION_BINS * 4, first, 12);

  let highest: f32 = 0;
  for (let i = 0; i < ORIENTATION_BINS + 2; i++) {
    const p = votes + i * 4;
    const value = load<f32>(p) + load<f32>(p, 16) + 4 * (load<f32>(p, 4) + load<f32>(p, 12)) + 6 * load<f32>(p, 8);
    store<f32>(i * 4, value, smoothed);
    highest = max(highest, value);
  }
  let count = 0;
  for (let bin = 0; bin < ORIENTATION_BINS; bin++) {
    const before = load<f32>(bin * 4, smoothed);
    const value = load<f32>(bin * 4, smoothed + 4);
    const after = load<f32>(bin * 4, smoothed + 8);
    if (value < 0.8 * highest || value <= before || value < after) continue;
    const peak = f32(bin) + (before - after) / (2 * (before - 2 * value + after));
    store<f32>(out + count++ * 4, TURN - (peak * TURN) / f32(ORIENTATION_BINS));
  }
  return count;
}

/** The grid spans five cells of three scales each: the descriptor's four, and the margins that fade into them. */
const SIDE = 16;
const STEP: f32 = f32(5 * 3) / f32(SIDE);
/** For each grid line, its share of the four cells, the Gaussian window included. */
const cellShares = memory.data(SIDE * 16, 16);
/** For each grid row and direction bin, the sums of the four cells across. */
const rowSums = memory.data(SIDE * 9 * 16, 16);
const values = memory.data(128 * 4, 16);

for (let i = 0; i < SIDE; i++) {
  const position = ((f32(i) - f32(SIDE - 1) / 2) * STEP) / 3;
  for (let cell = 0; cell < 4; cell++) {
    const share = max<f32>(0, 1 - abs(position + 1.5 - f32(cell)));
    store<f32>(i * 16 + cell * 4, share * Mathf.exp((-position * position) / 8), cellShares);
  }
}

function lengthOfValues(): f32 {
  let sum = f32x4.splat(1e-12);
  for (let at = 0; at < 512; at += 16) sum = f32x4.add(sum, f32x4.mul(v128.load(at, values), v128.load(at, values)));
  sum = f32x4.add(sum, v128.shuffle<f32>(sum, sum, 2, 3, 0, 1));
  return sqrt(f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1));
}

/** Writes 128 bytes in OpenCV's layout and scale: rows of cells, then cells, then eight directions. */
export function describe(
  plane: usize,
  width: i32,
  height: i32,
  stride: i32,
  x: f32,
  y: f32,
  sigma: f32,
  angle: f32,
  out: usize,
): void {
  samplePatch(
    plane,
    width,
    height,
    stride,
    x,
    y,
    sigma * STEP * Mathf.cos(angle),
    sigma * STEP * Mathf.sin(angle),
    SIDE + 2,
  );
  measureGradients(SIDE, 8);
  memory.fill(rowSums, 0, SIDE * 9 * 16);
  // Down the columns, so that successive additions touch different sums and overlap.
  for (let column = 0; column < SIDE; column++) {
    const shares = v128.load(column * 16, cellShares);
    for (let row = 0; row < SIDE; row++) {
      const at = (row * SIDE + column) * 4;
      const direction = v128.load32_splat(at, directions);
      const whole = f32x4.floor(direction);
      const vote = f32x4.mul(shares, v128.load32_splat(at, magnitudes));
      const next = f32x4.mul(vote, f32x4.sub(direction, whole));
      const bin = (row * 9 + i32x4.extract_lane(i32x4.relaxed_trunc_f32x4_s(whole), 0)) * 16;
      v128.store(bin, f32x4.add(v128.load(bin, rowSums), f32x4.sub(vote, next)), rowSums);
      v128.store(bin, f32x4.add(v128.load(bin, rowSums + 16), next), rowSums + 16);
    }
  }
  for (let at = 0; at < SIDE * 9 * 16; at += 9 * 16) {
    v128.store(at, f32x4.add(v128.load(at, rowSums), v128.load(at, rowSums + 8 * 16)), rowSums);
  }
  for (let cellRow = 0; cellRow < 4; cellRow++) {
    for (let bin = 0; bin < 8; bin++) {
      let sum = f32x4.splat(0);
      // A cell reaches seven grid rows at most.
      for (let row = cellRow * 3; row < cellRow * 3 + 7; row++) {
        const share = v128.load32_splat(row * 16 + cellRow * 4, cellShares);
        sum = f32x4.add(sum, f32x4.mul(share, v128.load((row * 9 + bin) * 16, rowSums)));
      }
      const to = values + (cellRow * 32 + bin) * 4;
      v128.store32_lane(to, sum, 0);
      v128.store32_lane(to + 32, sum, 1);
      v128.store32_lane(to + 64, sum, 2);
      v128.store32_lane(to + 96, sum, 3);
    }
  }

  const ceiling = f32x4.splat(0.2 * lengthOfValues());
  for (let at = 0; at < 512; at += 16) v128.store(at, f32x4.pmin(v128.load(at, values), ceiling), values);
  const scale = f32x4.splat(512 / lengthOfValues());
  for (let at = 0; at < 128; at += 4) {
    const whole = i32x4.relaxed_trunc_f32x4_s(f32x4.nearest(f32x4.mul(v128.load(at * 4, values), scale)));
    const words = i16x8.narrow_i32x4_s(whole, whole);
    v128.store32_lane(out + at, i8x16.narrow_i16x8_u(words, words), 0);
  }
}
