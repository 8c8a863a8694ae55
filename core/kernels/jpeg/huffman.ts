// Huffman tables (T.81, annex C) in two forms: one that reads a symbol, and one that passes over several at once.

const SYMBOL_BITS: i32 = 10;
const SKIP_BITS: i32 = 12;

// A table holds: a symbol for each short prefix (u32), a skip for each prefix (u16), for each code length the first
// 16-bit prefix beyond it and the offset of its values (i32 each), the values, and whether the skips are made.
const SKIPS: usize = 4 << SYMBOL_BITS;
const LIMITS: usize = SKIPS + (2 << SKIP_BITS);
const VALUES: usize = LIMITS + 17 * 8;
const HAS_SKIPS: usize = VALUES + 256;
const TABLE_BYTES: usize = HAS_SKIPS + 56;
const TABLES = memory.data(8 * <i32>TABLE_BYTES, 16);

/** In a skip, this much is added to the count of coefficients when the block ends. */
export const END_OF_BLOCK: i32 = 128;
/** The run of a prefix that is no code. It leads past the end of any block. */
export const BAD_RUN: i32 = 100;

/** Slots 0 to 3 are for DC, and 4 to 7 for AC. */
export function tableAt(slot: i32): usize {
  return TABLES + <usize>slot * TABLE_BYTES;
}

function symbolOf(length: i32, value: i32): i32 {
  return (length + (value & 15)) | (length << 8) | ((value & 15) << 16) | ((value >> 4) << 24);
}

/** The bits of the code and of the number after it. */
export function bitsOf(symbol: i32): i32 {
  return symbol & 255;
}

export function lengthOf(symbol: i32): i32 {
  return (symbol >> 8) & 255;
}

export function sizeOf(symbol: i32): i32 {
  return (symbol >> 16) & 255;
}

export function runOf(symbol: i32): i32 {
  return symbol >>> 24;
}

/** Takes 16 counts and the values, as a file has them. False if they are no prefix code. */
export function defineTable(slot: i32, counts: usize): bool {
  const table = tableAt(slot);
  memory.fill(table, 0, SKIPS);
  store<u8>(table, 0, HAS_SKIPS);
  memory.copy(table + VALUES, counts + 16, 256);
  for (let length = 1, code = 0, index = 0; length <= 16; length++, code <<= 1) {
    const count = <i32>load<u8>(counts + length - 1);
    if (code + count > 1 << length || index + count > 256) return false;
    store<i32>(table + 8 * length, (code + count) << (16 - length), LIMITS);
    store<i32>(table + 8 * length, index - code, LIMITS + 4);
    for (const end = index + count; index < end; index++, code++) {
      if (length > SYMBOL_BITS) continue;
      const symbol = symbolOf(length, load<u8>(table + index, VALUES));
      const spare = SYMBOL_BITS - length;
      for (let prefix = code << spare; prefix < (code + 1) << spare; prefix++) store<i32>(table + 4 * prefix, symbol);
    }
  }
  return true;
}

function longSymbol(table: usize, prefix: i32): i32 {
  for (let length = SYMBOL_BITS + 1; length <= 16; length++) {
    if (prefix >= load<i32>(table + 8 * length, LIMITS)) continue;
    const index = (prefix >> (16 - length)) + load<i32>(table + 8 * length, LIMITS + 4);
    return symbolOf(length, load<u8>(table + index, VALUES));
  }
  return symbolOf(16, (BAD_RUN << 4) | 1);
}

export function nextSymbol(table: usize, bits: u64): i32 {
  const symbol = load<i32>(table + 4 * <usize>(bits >>> (64 - SYMBOL_BITS)));
  return symbol ? symbol : longSymbol(table, <i32>(bits >>> 48));
}

/** How many coefficients an AC symbol of a sequential scan covers. */
export function advanceOf(symbol: i32): i32 {
  return sizeOf(symbol) || runOf(symbol) == 15 ? runOf(symbol) + 1 : END_OF_BLOCK;
}

/** The bits (low byte, at most 22) and the coefficients (high byte) of all the AC symbols that begin `bits`. */
export function nextSkip(table: usize, bits: u64): i32 {
  return load<u16>(table + 2 * <usize>(bits >>> (64 - SKIP_BITS)), SKIPS);
}

/**
 * A prefix that holds no whole code gets no bits and 64 coefficients, which sends the reader to `nextSymbol`. A DC
 * table's skips are of one symbol.
 */
export function prepareSkips(table: usize, isDc: bool): void {
  if (load<u8>(table, HAS_SKIPS)) return;
  store<u8>(table, 1, HAS_SKIPS);
  for (let prefix = 0; prefix < 1 << SKIP_BITS; prefix++) {
    let used = 0;
    let advance = 0;
    while (used < SKIP_BITS && advance < END_OF_BLOCK) {
      const symbol = nextSymbol(table, (<u64>prefix) << (64 - SKIP_BITS + used));
      if (used + lengthOf(symbol) > SKIP_BITS || used + bitsOf(symbol) > 22) break;
      if (isDc ? used || runOf(symbol) : advance + (advanceOf(symbol) & 127) > 63) break;
      used += bitsOf(symbol);
      advance += isDc ? 1 : advanceOf(symbol);
    }
    store<u16>(table + 2 * prefix, used | ((used ? advance : 64) << 8), SKIPS);
  }
}
