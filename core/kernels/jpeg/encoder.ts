// Codes a small RGB picture as one baseline 4:2:0 scan, in two passes, so that its Huffman codes can be made to fit.
// A token is a symbol (DC ones are 256 and up) in the low half of a u32, and the bits that follow it in the high half.
import { ZIGZAG } from './blocks';

/** Of one unit, as f32: four blocks of Y, then Cb and Cr. */
const SAMPLES = memory.data(6 * 256, 16);
const PRODUCT = memory.data(256, 16);
const BASIS = memory.data(256, 16);
const TRANSPOSED = memory.data(256, 16);
const LEVELS = memory.data(128, 16);
const PREDICTIONS = memory.data(3 * 4, 4);

let tokens: usize = 0;
let counts: usize = 0;

function prepareBasis(): void {
  for (let u = 0; u < 8; u++) {
    for (let x = 0; x < 8; x++) {
      const angle = (2 * x + 1) * u;
      const value: f32 = Mathf.cos((<f32>angle * Mathf.PI) / 16) / Mathf.sqrt(u ? 4 : 8);
      store<f32>(BASIS + 4 * (8 * u + x), value);
      store<f32>(TRANSPOSED + 4 * (8 * x + u), value);
    }
  }
}

/** Of 8x8 matrices. */
function multiply(left: usize, right: usize, out: usize): void {
  for (const end = out + 256; out < end; out += 32) {
    let low = f32x4.splat(0);
    let high = low;
    for (let row = right; row < right + 256; row += 32, left += 4) {
      low = f32x4.add(low, f32x4.mul(v128.load32_splat(left), v128.load(row)));
      high = f32x4.add(high, f32x4.mul(v128.load32_splat(left), v128.load(row, 16)));
    }
    v128.store(out, low);
    v128.store(out, high, 16);
  }
}

/** Four pixels' values of one channel. */
function channel(pixels: v128, index: i32): v128 {
  const lanes = i32x4.add(i32x4(0, 3, 6, 9), i32x4.splat(<i32>0x80808000 + index));
  return f32x4.convert_i32x4_s(i8x16.relaxed_swizzle(pixels, lanes));
}

/** Adds a quarter of each pair of neighbours to one sample. */
function addPairs(at: usize, difference: v128, factor: f32): void {
  const pairs = f32x4.add(
    v128.shuffle<f32>(difference, difference, 0, 2, 0, 2),
    v128.shuffle<f32>(difference, difference, 1, 3, 1, 3),
  );
  v128.store64_lane(at, f32x4.add(v128.load64_zero(at), f32x4.mul(pairs, f32x4.splat(factor / 4))), 0);
}

/** Rows and columns past the picture's edges repeat the last. */
function loadUnit(rgb: usize, width: i32, height: i32, left: i32, top: i32): void {
  memory.fill(SAMPLES + 4 * 256, 0, 2 * 256);
  for (let y = 0; y < 16; y++) {
    let row = rgb + 3 * (min(top + y, height - 1) * width + left);
    if (left + 16 > width) {
      for (let x = 0; x < 16; x++) store<u32>(PRODUCT + 3 * x, load<u32>(row + 3 * min(x, width - left - 1)));
      row = PRODUCT;
    }
    for (let x = 0; x < 16; x += 4) {
      const pixels = v128.load(row + 3 * x);
      const red = channel(pixels, 0);
      const blue = channel(pixels, 2);
      const luma = f32x4.add(
        f32x4.add(f32x4.mul(red, f32x4.splat(0.299)), f32x4.mul(blue, f32x4.splat(0.114))),
        f32x4.mul(channel(pixels, 1), f32x4.splat(0.587)),
      );
      const block = SAMPLES + 256 * (2 * (y >> 3) + (x >> 3));
      v128.store(block + 32 * (y & 7) + 4 * (x & 7), f32x4.sub(luma, f32x4.splat(128)));
      const chroma = SAMPLES + 4 * 256 + 32 * (y >> 1) + 2 * x;
      addPairs(chroma, f32x4.sub(blue, luma), 1 / 1.772);
      addPairs(chroma + 256, f32x4.sub(red, luma), 1 / 1.402);
    }
  }
}

function addToken(base: i32, value: i32): void {
  const size = 32 - clz(abs(value));
  store<u32>(tokens, (base + size) | (((value + (value >> 31)) & ((1 << size) - 1)) << 16));
  store<i32>(counts + 4 * (base + size), load<i32>(counts + 4 * (base + size)) + 1);
  tokens += 4;
}

function addBlock(block: usize, steps: usize, prediction: usize): void {
  multiply(BASIS, block, PRODUCT);
  multiply(PRODUCT, TRANSPOSED, block);
  for (let i = 0; i < 64; i += 4) {
    const levels = i32x4.trunc_sat_f32x4_s(
      f32x4.nearest(f32x4.div(v128.load(block + 4 * i), v128.load(steps + 4 * i))),
    );
    v128.store64_lane(LEVELS + 2 * i, i16x8.narrow_i32x4_s(levels, levels), 0);
  }
  addToken(256, <i32>load<i16>(LEVELS) - load<i32>(prediction));
  store<i32>(prediction, <i32>load<i16>(LEVELS));
  let present: u64 = 0;
  for (let k = 1; k < 64; k++) present |= (<u64>(load<i16>(LEVELS + load<u8>(ZIGZAG + k)) != 0)) << k;
  let last = 0;
  for (; present; present &= present - 1) {
    const k = <i32>ctz(present);
    for (; k - last > 16; last += 16) addToken(0xf0, 0);
    addToken((k - last - 1) << 4, <i32>load<i16>(LEVELS + load<u8>(ZIGZAG + k)));
    last = k;
  }
  if (last < 63) addToken(0, 0);
}

/** `steps` are 64 f32 for Y and 64 for chroma, and `tally` gets 272 counts (i32). Returns the end of the tokens. */
export function tokenise(rgb: usize, width: i32, height: i32, steps: usize, tally: usize, out: usize): usize {
  prepareBasis();
  memory.fill(PREDICTIONS, 0, 3 * 4);
  tokens = out;
  counts = tally;
  for (let top = 0; top < height; top += 16) {
    for (let left = 0; left < width; left += 16) {
      loadUnit(rgb, width, height, left, top);
      for (let block = 0; block < 6; block++) {
        addBlock(SAMPLES + 256 * block, steps + (block < 4 ? 0 : 256), PREDICTIONS + 4 * max(block - 3, 0));
      }
    }
  }
  return tokens;
}

/** `codes` has a u32 for each symbol: its code, and its length in the high half. Returns the end of the scan. */
export function writeTokens(from: usize, end: usize, codes: usize, out: usize): usize {
  let bits: u64 = 0;
  let held = 0;
  // One round more than there are tokens fills the last byte with ones.
  for (; from <= end; from += 4) {
    if (from < end) {
      const symbol = <i32>load<u16>(from);
      const length = <i32>load<u16>(codes + 4 * symbol, 2);
      bits = (((bits << length) | load<u16>(codes + 4 * symbol)) << (symbol & 15)) | load<u16>(from, 2);
      held += length + (symbol & 15);
    } else {
      bits = (bits << 7) | 127;
      held += 7;
    }
    for (; held >= 8; held -= 8) {
      const byte = (<i32>(bits >>> (held - 8))) & 255;
      store<u16>(out, byte);
      out += byte == 255 ? 2 : 1;
    }
  }
  return out;
}
