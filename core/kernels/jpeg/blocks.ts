// Reads one block of a scan (T.81, F.2.2 and G.2). Each function takes a position in the stream and returns the next,
// or CORRUPT. None reads more than 64 symbols.
import { advanceOf, BAD_RUN, bitsOf, END_OF_BLOCK, lengthOf, nextSkip, nextSymbol, runOf, sizeOf } from './huffman';
import { leading, peek, signed } from './stream';
import { Slot } from './unit';

/** Lower than any position, so that one comparison finds both bad data and the end of the data. */
export const CORRUPT: i32 = -1;

/** The byte offset in a block of each coefficient, in the order that they are coded. */
export const ZIGZAG = memory.data<u8>([
  0, 2, 16, 32, 18, 4, 6, 20, 34, 48, 64, 50, 36, 22, 8, 10, 24, 38, 52, 66, 80, 96, 82, 68, 54, 40, 26, 12, 14, 28, 42,
  56, 70, 84, 98, 112, 114, 100, 86, 72, 58, 44, 30, 46, 60, 74, 88, 102, 116, 118, 104, 90, 76, 62, 78, 92, 106, 120,
  122, 108, 94, 110, 124, 126,
]);
/** Where a gathered block keeps its mask. */
const MASK: usize = 128;

/** How many more blocks of a progressive scan have nothing new. */
let emptyBlocks = 0;

export function restart(): void {
  emptyBlocks = 0;
}

function valueOf(symbol: i32, bits: u64): i32 {
  return signed(bits << lengthOf(symbol), sizeOf(symbol));
}

/** Leaves the coefficient in the component's `prediction`. */
export function readDc(slot: Slot, position: i32): i32 {
  const bits = peek(position);
  const symbol = nextSymbol(slot.dcTable, bits);
  slot.component.prediction += valueOf(symbol, bits);
  return runOf(symbol) ? CORRUPT : position - bitsOf(symbol);
}

/**
 * Passes over a sequential block from coefficient `k` on. Each look-up waits for the one before, so the next one
 * starts from the old bits while the new ones load.
 */
export function skipAc(table: usize, position: i32, k: i32): i32 {
  while (k < 64) {
    let bits = peek(position);
    let skip = nextSkip(table, bits);
    while (true) {
      position -= skip & 255;
      k += skip >> 8;
      if (k >= 64) break;
      bits <<= skip;
      skip = nextSkip(table, bits);
      position -= skip & 255;
      k += skip >> 8;
      if (k >= 64) break;
      skip = nextSkip(table, bits << skip);
      bits = peek(position);
    }
    if (<u32>(k - END_OF_BLOCK) < 64) return position;
    // The code is long, or the block is full and the skip may have run into the next: take one symbol instead.
    position += skip & 255;
    k -= skip >> 8;
    const symbol = nextSymbol(table, peek(position));
    position -= bitsOf(symbol);
    k += advanceOf(symbol);
    if (advanceOf(symbol) == END_OF_BLOCK) return position;
  }
  return k == 64 ? position : CORRUPT;
}

/** Reads a sequential block's coefficients up to `last` into `block`, and passes over the rest unless its `end` is known. */
export function readAc(table: usize, position: i32, block: usize, last: i32, end: i32): i32 {
  let k = 1;
  let bits = peek(position);
  let symbol = nextSymbol(table, bits);
  while (true) {
    position -= bitsOf(symbol);
    if (sizeOf(symbol) == 0 && runOf(symbol) != 15) return position;
    k += runOf(symbol);
    if (k > 63) return CORRUPT;
    store<i16>(block + load<u8>(ZIGZAG + k), valueOf(symbol, bits));
    if (++k > last) return end ? end : skipAc(table, position, k);
    symbol = nextSymbol(table, bits << symbol);
    bits = peek(position);
  }
}

/** Reads the count that follows an end-of-band symbol. */
function readEmptyBlocks(position: i32, run: i32): i32 {
  emptyBlocks = (1 << run) + leading(peek(position), run);
  return position - run;
}

/** The first pass over coefficients `first` to `last` of a progressive block, down to bit `low`. */
export function readBand(table: usize, position: i32, block: usize, first: i32, last: i32, low: i32): i32 {
  for (let k = first; k <= last && emptyBlocks == 0; k++) {
    const bits = peek(position);
    const symbol = nextSymbol(table, bits);
    position -= bitsOf(symbol);
    k += runOf(symbol);
    if (sizeOf(symbol)) {
      if (k > last) return CORRUPT;
      store<i16>(block + load<u8>(ZIGZAG + k), valueOf(symbol, bits) << low);
      store<u64>(block, load<u64>(block, MASK) | ((<u64>1) << k), MASK);
    } else if (runOf(symbol) < 15) {
      position = readEmptyBlocks(position, runOf(symbol));
    }
  }
  if (emptyBlocks) emptyBlocks--;
  return position;
}

/** Gives one more bit to each coefficient in `which`. */
function correct(position: i32, block: usize, which: u64, low: i32): i32 {
  for (; which; which &= which - 1) {
    const at = block + load<u8>(ZIGZAG + <usize>ctz(which));
    const value = <i32>load<i16>(at);
    store<i16>(at, value + ((<i32>(peek(position--) >>> 63) * ((value >> 31) | 1)) << low));
  }
  return position;
}

/** A later pass, which adds bit `low`. Its runs count only the coefficients that are still zero. */
export function refineBand(table: usize, position: i32, block: usize, first: i32, last: i32, low: i32): i32 {
  const known = load<u64>(block, MASK);
  let ahead = (u64.MAX_VALUE << first) & (u64.MAX_VALUE >>> (63 - last));
  while (ahead != 0 && emptyBlocks == 0) {
    const bits = peek(position);
    const symbol = nextSymbol(table, bits);
    position -= bitsOf(symbol);
    if (sizeOf(symbol) > 1 || runOf(symbol) == BAD_RUN) return CORRUPT;
    if (sizeOf(symbol) == 0 && runOf(symbol) < 15) {
      position = readEmptyBlocks(position, runOf(symbol));
      break;
    }
    let zeros = ahead & ~known;
    for (let run = runOf(symbol); run > 0; run--) zeros &= zeros - 1;
    const passed = zeros ^ (zeros - 1);
    position = correct(position, block, ahead & known & passed, low);
    ahead &= ~passed;
    if (sizeOf(symbol) == 0) continue;
    if (zeros == 0) return CORRUPT;
    store<i16>(block + load<u8>(ZIGZAG + <usize>ctz(zeros)), valueOf(symbol, bits) << low);
    store<u64>(block, load<u64>(block, MASK) | (zeros & passed), MASK);
  }
  if (emptyBlocks) emptyBlocks--;
  return correct(position, block, ahead & known, low);
}
