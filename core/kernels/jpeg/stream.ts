// The bits of one scan. They are kept backwards in memory, since WebAssembly has no big-endian load: a plain load
// then gives the next 57 bits or more, first bit highest. A position is a bit address, and reading lowers it.

/** Room below a stream, so that a block which starts inside it may run past its end. */
const RUNOUT = 512;

function positionOf(address: usize): i32 {
  return <i32>address * 8 - 57;
}

export function peek(position: i32): u64 {
  return load<u64>(position >>> 3) << (~position & 7);
}

/** The first `count` bits of `bits`, which may be none. */
export function leading(bits: u64, count: i32): i32 {
  return <i32>((bits >>> 1) >>> (63 - count));
}

/** The signed number that the first `size` bits stand for (T.81, F.2.2.1). */
export function signed(bits: u64, size: i32): i32 {
  return leading(bits, size) + ((<i32>(~(<i64>bits) >> 63)) & (1 - (1 << size)));
}

/**
 * Copies a scan from `from` to below `top`, without its stuffed zeros and restart markers, and returns where the
 * next marker is. `bounds` gets the position where each restart interval begins, and then the last one's end: always
 * `intervals` + 1 of them, so an interval that is lost is empty.
 */
export function unstuff(from: usize, end: usize, top: usize, bounds: usize, intervals: i32): usize {
  let interval = 0;
  store<i32>(bounds, positionOf(top));
  while (from < end) {
    const bytes = v128.load(from);
    v128.store(top - 16, i8x16.relaxed_swizzle(bytes, i8x16(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)));
    const marks = i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(-1)));
    if (marks == 0 && from + 16 <= end) {
      from += 16;
      top -= 16;
      continue;
    }
    const plain = min<usize>(ctz(marks), end - from);
    from += plain;
    top -= plain;
    if (from + 1 >= end) break;
    const code = <i32>load<u8>(from, 1);
    if (code == 0) {
      top--;
    } else if ((code & 0xf8) == 0xd0) {
      // Restart markers count modulo 8, which shows how many were lost.
      const next = min(interval + 1 + ((code - interval) & 7), intervals);
      while (interval < next) store<i32>(bounds + 4 * ++interval, positionOf(top));
    } else if (code == 0xff) {
      from--;
    } else if (code >= 0xc0) {
      break;
    }
    from += 2;
  }
  while (interval < intervals) store<i32>(bounds + 4 * ++interval, positionOf(top));
  memory.fill(top - RUNOUT, 0, RUNOUT);
  return from;
}
