// Reads one scan, unit by unit.
import { CORRUPT, readAc, readBand, readDc, refineBand, restart, skipAc } from './blocks';
import { componentAt } from './component';
import { prepareSkips, tableAt } from './huffman';
import { clearNotes, knownEnd, sendScouts } from './scouts';
import { peek } from './stream';
import { paint } from './transform';
import { addSlots, clearUnit, FIRST_SLOT, lastSlot, Slot, SLOT_BYTES, slotAt } from './unit';

const BLOCK = memory.data(128, 16);

// The current scan: coefficients `first` to `last`, down to bit `low`.
let progressive = false;
let refining = false;
let first = 0;
let last = 0;
let low = 0;

/** Of the last scan: the units that were read, and the bytes left over after its last interval. */
export let unitsRead = 0;
export let bytesLeft = 0;

export function beginScan(isProgressive: bool, from: i32, to: i32, highBit: i32, lowBit: i32): void {
  progressive = isProgressive;
  first = from;
  last = to;
  refining = highBit != 0;
  low = lowBit;
  clearUnit();
}

/** Scouts pay where most coefficients are passed over. */
function isScouted(): bool {
  return !progressive && componentAt(0).side <= 2;
}

/** A unit of a scan with one component is one block. */
export function addToScan(index: i32, isAlone: bool, dcTable: i32, acTable: i32): void {
  const component = componentAt(index);
  addSlots(component, isAlone ? 1 : component.across, isAlone ? 1 : component.down, tableAt(dcTable), tableAt(acTable));
  if (isScouted()) prepareSkips(tableAt(dcTable), true);
  if (!progressive && component.side < 8) prepareSkips(tableAt(acTable), false);
}

/** Reads a scan of `columns` by `rows` units that `unstuff` has prepared. Bad data costs the rest of its interval. */
export function readScan(bounds: usize, columns: i32, rows: i32, interval: i32, notes: usize): void {
  unitsRead = 0;
  for (let start = 0; start < columns * rows; start += interval, bounds += 4) {
    const position = load<i32>(bounds);
    const end = load<i32>(bounds, 4);
    if (position == end) continue;
    restart();
    clearNotes(notes);
    for (let index = 0; index < 3; index++) componentAt(index).prediction = 0;
    bytesLeft = (readInterval(position, end, start, min(interval, columns * rows - start), columns) - end) >> 3;
  }
}

/** Reads `count` units from unit `start` on. Like those below, it stops once the position is below `end`. */
function readInterval(position: i32, end: i32, start: i32, count: i32, columns: i32): i32 {
  const onlyMeans = !progressive && componentAt(0).side == 1;
  let scoutedTo = isScouted() ? position : CORRUPT;
  for (let column = start % columns, row = start / columns; count > 0; count--, unitsRead++) {
    if (position <= scoutedTo) scoutedTo = sendScouts(position, end);
    position = onlyMeans ? readMeans(position, end, column, row) : readUnit(position, end, column, row);
    if (position < end) break;
    if (++column == columns) {
      column = 0;
      row++;
    }
  }
  return position;
}

/** A unit at 1/8 scale, where nearly all camera files are read. */
function readMeans(position: i32, end: i32, column: i32, row: i32): i32 {
  for (let at = FIRST_SLOT; at <= lastSlot && position >= end; at += SLOT_BYTES) {
    const slot = slotAt(at);
    const blockEnd = knownEnd(at, position);
    position = readDc(slot, position);
    if (position == CORRUPT) break;
    store<i16>(slot.targetAt(column, row), slot.component.prediction);
    position = blockEnd ? blockEnd : skipAc(slot.acTable, position, 1);
  }
  return position;
}

function readUnit(position: i32, end: i32, column: i32, row: i32): i32 {
  for (let at = FIRST_SLOT; at <= lastSlot && position >= end; at += SLOT_BYTES) {
    const slot = slotAt(at);
    const target = slot.targetAt(column, row);
    if (progressive) position = readProgressive(slot, position, target);
    else position = readSequential(slot, position, target, knownEnd(at, position));
  }
  return position;
}

function readSequential(slot: Slot, position: i32, out: usize, blockEnd: i32): i32 {
  position = readDc(slot, position);
  if (position == CORRUPT) return CORRUPT;
  const side = slot.component.side;
  for (let row = 0; row < side; row++) v128.store(BLOCK + 16 * row, i32x4.splat(0));
  store<i16>(BLOCK, slot.component.prediction);
  position = readAc(slot.acTable, position, BLOCK, side == 8 ? 63 : side == 4 ? 24 : 4, blockEnd);
  paint(slot.component, BLOCK, out);
  return position;
}

function readProgressive(slot: Slot, position: i32, block: usize): i32 {
  if (first > 0) {
    if (refining) return refineBand(slot.acTable, position, block, first, last, low);
    return readBand(slot.acTable, position, block, first, last, low);
  }
  if (refining) {
    store<i16>(block, load<i16>(block) | ((<i16>(peek(position) >>> 63)) << (<i16>low)));
    return position - 1;
  }
  position = readDc(slot, position);
  store<i16>(block, slot.component.prediction << low);
  return position;
}
