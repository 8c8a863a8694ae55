// Arithmetic on rows of 128 values: descriptors, codewords and projection axes.

const ROW = 128 * 2;

function sum(lanes: v128): i32 {
  const halves = i32x4.add(lanes, v128.shuffle<i32>(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1);
}

/** RootSIFT (Arandjelović and Zisserman 2012): from bytes to 16-bit rows of the given length. */
export function rootSift(descriptors: usize, count: i32, length: f32, out: usize): void {
  for (let row = 0; row < count; row++, descriptors += 128, out += ROW) {
    let total = i32x4.splat(0);
    for (let at = 0; at < 128; at += 16) {
      total = i32x4.add(
        total,
        i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(v128.load(descriptors + at))),
      );
    }
    const scale = f32x4.splat((length * length) / f32(max(sum(total), 1)));
    for (let at = 0; at < 128; at += 4) {
      const values = f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(v128.load8x8_u(descriptors + at)));
      const roots = i32x4.relaxed_trunc_f32x4_s(f32x4.nearest(f32x4.sqrt(f32x4.mul(values, scale))));
      v128.store64_lane(out + at * 2, i16x8.narrow_i32x4_s(roots, roots), 0);
    }
  }
}

/** The dot product of every row with every column, four columns at a time. */
export function dots(rows: usize, rowCount: i32, columns: usize, columnCount: i32, out: usize): void {
  for (let row = 0; row < rowCount; row++, rows += ROW) {
    for (let column = 0; column < columnCount; column += 4) {
      const four = columns + column * ROW;
      let a = i32x4.splat(0);
      let b = a;
      let c = a;
      let d = a;
      for (let at = 0; at < ROW; at += 32) {
        const low = v128.load(rows + at);
        const high = v128.load(rows + at, 16);
        const p = four + at;
        a = i32x4.add(a, dotOfSixteen(low, high, v128.load(p), v128.load(p, 16)));
        b = i32x4.add(b, dotOfSixteen(low, high, v128.load(p, ROW), v128.load(p, ROW + 16)));
        c = i32x4.add(c, dotOfSixteen(low, high, v128.load(p, 2 * ROW), v128.load(p, 2 * ROW + 16)));
        d = i32x4.add(d, dotOfSixteen(low, high, v128.load(p, 3 * ROW), v128.load(p, 3 * ROW + 16)));
      }
      const ab = addNeighbours(a, b);
      const cd = addNeighbours(c, d);
      v128.store(out + (row * columnCount + column) * 4, addNeighbours(ab, cd));
    }
  }
}

function dotOfSixteen(aLow: v128, aHigh: v128, bLow: v128, bHigh: v128): v128 {
  return i32x4.add(i32x4.dot_i16x8_s(aLow, bLow), i32x4.dot_i16x8_s(aHigh, bHigh));
}

function addNeighbours(a: v128, b: v128): v128 {
  return i32x4.add(v128.shuffle<i32>(a, b, 0, 2, 4, 6), v128.shuffle<i32>(a, b, 1, 3, 5, 7));
}

/** For each row of `width` values, one bit a value: whether it is above its column's threshold. */
export function signBits(values: usize, rowCount: i32, thresholds: usize, width: i32, out: usize): void {
  for (let row = 0; row < rowCount; row++) {
    for (let at = 0; at < width * 4; at += 32, values += 32) {
      const low = i32x4.bitmask(i32x4.gt_s(v128.load(values), v128.load(thresholds + at)));
      const high = i32x4.bitmask(i32x4.gt_s(v128.load(values, 16), v128.load(thresholds + at, 16)));
      store<u8>(out++, low | (high << 4));
    }
  }
}

/** Of each row's `products` with the codewords: the nearest word, the second nearest, and the margin between them. */
export function nearestTwo(products: usize, rowCount: i32, squaredLengths: usize, words: i32, out: usize): void {
  for (let row = 0; row < rowCount; row++) {
    // A distance, less the row's own squared length, with its word below it: so a tie goes to the earlier word.
    let least = i64.MAX_VALUE;
    let next = least;
    for (let word = 0; word < words; word++, products += 4) {
      const ranked = ((<i64>(load<i32>(squaredLengths + 4 * word) - 2 * load<i32>(products))) << 8) | word;
      next = min(next, max(least, ranked));
      least = min(least, ranked);
    }
    store<f32>(out + 4 * row, <f32>((next >> 8) - (least >> 8)));
    store<u8>(out + 4 * rowCount + row, <u8>least);
    store<u8>(out + 5 * rowCount + row, <u8>next);
  }
}

function four(row: usize, index: i32): v128 {
  return f32x4.convert_i32x4_s(v128.load16x4_s(row + 2 * index));
}

/** Adds to 128 f32 a row less the point that lies `share` of the way from one word to another. */
export function addResidual(sums: usize, row: usize, from: usize, to: usize, share: f32): void {
  for (let index = 0; index < 128; index += 4, sums += 16) {
    const way = f32x4.mul(f32x4.sub(four(to, index), four(from, index)), f32x4.splat(share));
    v128.store(sums, f32x4.add(v128.load(sums), f32x4.sub(f32x4.sub(four(row, index), four(from, index)), way)));
  }
}
