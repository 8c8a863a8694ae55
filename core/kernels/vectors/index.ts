// Compares the photos' vectors, whose layout is in core/vlad/vector.ts.
// Two vectors are as alike as their cells agree. Squaring each cell's agreement lets the few cells that a crop shares
// outweigh chance in the rest (the selective match kernel of Tolias, Avrithis and Jégou 2013).

const LAYOUT = 64;
const COLOUR = 400;
const CELLS = LAYOUT + COLOUR;
/** Layouts count as alike below this mean difference in brightness. */
const LAYOUT_REACH: f32 = 4;

/** By the number of bits in which two hashes differ. */
const agreements = memory.data(129 * 4, 4);
for (let bits = 0; bits < 64; bits++) store<i32>(bits * 4, (64 - bits) * (64 - bits), agreements);

function total(lanes: v128): f32 {
  const halves = i32x4.add(lanes, v128.shuffle<i32>(lanes, lanes, 2, 3, 0, 1));
  return f32(i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1));
}

function layoutLikeness(a: usize, b: usize): f32 {
  let sum = i16x8.splat(0);
  for (let at = 0; at < LAYOUT; at += 16) {
    const p = v128.load(a + at);
    const q = v128.load(b + at);
    sum = i16x8.add(sum, i16x8.extadd_pairwise_i8x16_u(i8x16.sub(i8x16.max_u(p, q), i8x16.min_u(p, q))));
  }
  return max<f32>(0, 1 - total(i32x4.extadd_pairwise_i16x8_u(sum)) / (f32(LAYOUT) * LAYOUT_REACH));
}

function colourProduct(a: usize, b: usize): f32 {
  let sum = i32x4.splat(0);
  for (let at = LAYOUT; at < CELLS; at += 8) {
    sum = i32x4.add(sum, i32x4.dot_i16x8_s(v128.load8x8_u(a + at), v128.load8x8_u(b + at)));
  }
  return total(sum);
}

function agreement(low: u64, high: u64, cell: usize): i32 {
  const bits = i32(popcnt(low ^ load<u64>(cell)) + popcnt(high ^ load<u64>(cell, 8)));
  return load<u64>(cell) ? load<i32>(bits * 4, agreements) : 0;
}

function filledCells(cells: usize, bytes: i32): f32 {
  let filled = 0;
  for (let at = 0; at < bytes; at += 16) filled += i32(load<u64>(cells + at) != 0);
  return f32(max(filled, 1));
}

/**
 * Scores `count` indexed vectors against one whole vector, or against its mirror image where that is more alike.
 * Writes a float for each, whose sign is negative for the mirror image.
 */
export function scoreVectors(
  query: usize,
  vectors: usize,
  count: i32,
  bytes: i32,
  layoutWeight: f32,
  colourWeight: f32,
  out: usize,
): void {
  const cellBytes = bytes - CELLS;
  const mirror = query + cellBytes;
  const queryCells = filledCells(query + CELLS, cellBytes);
  const mirrorCells = filledCells(mirror + CELLS, cellBytes);
  for (let index = 0; index < count; index++, vectors += bytes) {
    let plain = 0;
    let mirrored = 0;
    let filled = 0;
    for (let at = CELLS; at < bytes; at += 16) {
      const low = load<u64>(vectors + at);
      const high = load<u64>(vectors + at, 8);
      if (!low) continue;
      filled++;
      plain += agreement(low, high, query + at);
      mirrored += agreement(low, high, mirror + at);
    }
    const cells = f32(max(filled, 1));
    const asItIs = f32(plain) / (sqrt(cells * queryCells) * 4096) + layoutWeight * layoutLikeness(query, vectors);
    const inMirror = f32(mirrored) / (sqrt(cells * mirrorCells) * 4096);
    const colour: f32 = colourWeight ? colourWeight * colourProduct(query, vectors) : 0;
    store<f32>(out + index * 4, asItIs >= inMirror ? asItIs + colour : -(inMirror + colour));
  }
}
