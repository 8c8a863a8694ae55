// Decodes the Huffman-coded scans of a JPEG (ITU-T T.81) at 1/8, 1/4, 1/2 or full scale. At 1/8 a block is its DC
// coefficient, and all else is passed over unread. The caller parses and checks the headers, and owns the buffers.
import { CORRUPT, readAc, readBand, readDc, refineBand, restart, skipAc } from './blocks';
import { colourRow, fullRow, greyRow } from './colour';
import { blockBytes, Component, componentAt, gatheredBlock } from './component';
import { prepareSkips, tableAt } from './huffman';
import { peek } from './stream';
import { paint, paintMean, prepareFactors } from './transform';

export { blockBytes };
export { tokenise, writeTokens } from './encoder';
export { defineTable } from './huffman';
export { unstuff } from './stream';

const BLOCK = memory.data(128, 16);
const FACTORS = memory.data(3 * 256, 16);
/** The components of the current scan. */
const MEMBERS = memory.data(3 * 4, 4);

// The current scan: coefficients `first` to `last`, down to bit `low`.
let progressive = false;
let refining = false;
let first = 0;
let last = 0;
let low = 0;
let members = 0;

/** Of the last scan: the units that were read, and the bytes left over after its last interval. */
export let unitsRead = 0;
export let bytesLeft = 0;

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

export function beginScan(isProgressive: bool, from: i32, to: i32, highBit: i32, lowBit: i32): void {
  progressive = isProgressive;
  first = from;
  last = to;
  refining = highBit != 0;
  low = lowBit;
  members = 0;
}

export function addToScan(index: i32, dcSlot: i32, acSlot: i32): void {
  const component = componentAt(index);
  component.dcTable = tableAt(dcSlot);
  component.acTable = tableAt(acSlot);
  if (!progressive && component.side < 8) prepareSkips(component.acTable);
  store<usize>(MEMBERS + 4 * members++, changetype<usize>(component));
}

function member(index: i32): Component {
  return changetype<Component>(load<usize>(MEMBERS + 4 * index));
}

function readSequential(component: Component, position: i32, x: i32, y: i32): i32 {
  position = readDc(component, position);
  if (position == CORRUPT) return CORRUPT;
  const side = component.side;
  if (side == 1) {
    paintMean(component, component.prediction, x, y);
    return skipAc(component.acTable, position, 1);
  }
  for (let row = 0; row < side; row++) v128.store(BLOCK + 16 * row, i32x4.splat(0));
  store<i16>(BLOCK, component.prediction);
  position = readAc(component.acTable, position, BLOCK, side == 8 ? 63 : side == 4 ? 24 : 4);
  paint(component, BLOCK, x, y);
  return position;
}

function readProgressive(component: Component, position: i32, x: i32, y: i32): i32 {
  const block = gatheredBlock(component, x, y);
  if (first > 0) {
    if (refining) return refineBand(component.acTable, position, block, first, last, low);
    return readBand(component.acTable, position, block, first, last, low);
  }
  if (refining) {
    store<i16>(block, load<i16>(block) | ((<i16>(peek(position) >>> 63)) << (<i16>low)));
    return position - 1;
  }
  position = readDc(component, position);
  store<i16>(block, component.prediction << low);
  return position;
}

/** A unit of a scan with one component is one block. Stops once the position is below `end`. */
function readUnit(position: i32, end: i32, column: i32, row: i32): i32 {
  for (let index = 0; index < members; index++) {
    const component = member(index);
    const across = members > 1 ? component.across : 1;
    const down = members > 1 ? component.down : 1;
    for (let y = row * down; y < (row + 1) * down; y++) {
      for (let x = column * across; x < (column + 1) * across; x++) {
        position = progressive ? readProgressive(component, position, x, y) : readSequential(component, position, x, y);
        if (position < end) return position;
      }
    }
  }
  return position;
}

/** Reads a scan of `columns` by `rows` units that `unstuff` has prepared. Bad data costs the rest of its interval. */
export function readScan(bounds: usize, columns: i32, rows: i32, interval: i32): void {
  unitsRead = 0;
  for (let start = 0; start < columns * rows; start += interval, bounds += 4) {
    restart();
    for (let index = 0; index < members; index++) member(index).prediction = 0;
    let position = load<i32>(bounds);
    const end = load<i32>(bounds, 4);
    if (position == end) continue;
    let column = start % columns;
    let row = start / columns;
    for (let left = min(interval, columns * rows - start); left > 0; left--) {
      position = readUnit(position, end, column, row);
      if (position < end) break;
      unitsRead++;
      if (++column == columns) {
        column = 0;
        row++;
      }
    }
    bytesLeft = (position - end) >> 3;
  }
}

/** Turns what the progressive scans gathered into samples. */
export function paintGathered(index: i32, rows: i32): void {
  const component = componentAt(index);
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < component.columns; x++) paint(component, gatheredBlock(component, x, y), x, y);
  }
}

/** The chroma planes are `fx` by `fy` times smaller than the first. `scratch` has 4 * (width + 64) bytes. */
export function writeRgb(colour: bool, fx: i32, fy: i32, width: i32, height: i32, scratch: usize, out: usize): void {
  const luma = componentAt(0);
  const room = width + 64;
  const between = scratch + 2 * room + 16;
  for (let y = 0; y < height; y++, out += 3 * width) {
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
