// Decodes the Huffman-coded scans of a JPEG (ITU-T T.81) at 1/8, 1/4, 1/2 or full scale. At 1/8 a block is its DC
// coefficient, and all else is passed over unread. The caller parses and checks the headers, and owns the buffers.
import { colourRow, fullRow, greyRow } from './colour';
import { blockBytes, componentAt } from './component';
import { paint, paintMeans, prepareFactors } from './transform';

export { blockBytes };
export { tokenise, writeTokens } from './encoder';
export { defineTable } from './huffman';
export { addToScan, beginScan, bytesLeft, readScan, unitsRead } from './scan';
export { notesBytes } from './scouts';
export { unstuff } from './stream';

const FACTORS = memory.data(3 * 256, 16);

export function defineComponent(
  index: i32,
  across: i32,
  down: i32,
  side: i32,
  columns: i32,
  samples: usize,
  coefficients: usize,
): void {
  const component = componentAt(index);
  component.across = across;
  component.down = down;
  component.side = side;
  component.columns = columns;
  component.samples = samples;
  component.coefficients = coefficients;
  component.factors = FACTORS + 256 * index;
}

export function defineSteps(index: i32, steps: usize, precision: i32): void {
  prepareFactors(componentAt(index), steps, precision);
}

/** Turns the coefficients that the scans gathered into samples. */
export function paintGathered(index: i32, rows: i32): void {
  const component = componentAt(index);
  const side = component.side;
  if (side == 1) return paintMeans(component, rows * component.columns);
  for (let y = 0, block = component.coefficients; y < rows; y++) {
    const row = component.samples + y * component.columns * side * side;
    for (let x = 0; x < component.columns; x++, block += blockBytes(side)) paint(component, block, row + x * side);
  }
}

/**
 * Writes `count` rows from `top` on. The chroma planes are `fx` by `fy` times smaller than the first. `scratch` has
 * 4 * (width + 64) bytes.
 */
export function writeRgb(
  colour: bool,
  fx: i32,
  fy: i32,
  width: i32,
  height: i32,
  scratch: usize,
  top: i32,
  count: i32,
  out: usize,
): void {
  const luma = componentAt(0);
  const room = width + 64;
  const between = scratch + 2 * room + 16;
  for (let y = top; y < top + count; y++, out += 3 * width) {
    const row = luma.samples + y * luma.columns * luma.side;
    if (!colour) {
      greyRow(row, width, out);
      continue;
    }
    const blue = fullRow(componentAt(1), fx, fy, width, height, y, between, scratch);
    const red = fullRow(componentAt(2), fx, fy, width, height, y, between, scratch + room);
    colourRow(row, blue, red, width, out);
  }
}
