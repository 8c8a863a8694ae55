/** One plane of the picture: Y, Cb or Cr. */
@unmanaged
export class Component {
  /** Blocks in a minimum coded unit. */
  across: i32;
  down: i32;
  /** The samples that a block's side becomes: 1, 2, 4 or 8. */
  side: i32;
  samples: usize;
  /** Blocks in a row of `samples` and of `coefficients`. */
  columns: i32;
  /** Where progressive scans, and those at 1/8 scale, gather their blocks. Others paint each block at once. */
  coefficients: usize;
  /** 64 factors (f32) from coefficients to the input of the inverse transform. */
  factors: usize;
  prediction: i32;
}

const COMPONENTS = memory.data(3 * 64, 16);

export function componentAt(index: i32): Component {
  return changetype<Component>(COMPONENTS + 64 * index);
}

/** A gathered block is its DC coefficient alone, or all 64 (i16) and a mask of those that aren't zero. */
export function blockBytes(side: i32): i32 {
  return side == 1 ? 2 : 136;
}
