// Finds where the blocks of a sequential scan end, ahead of the reader.
//
// Each Huffman look-up must wait for the one before, and no processor can predict the end of a block. So four scouts
// go side by side, each on its own stretch of the stream and with no branch at a block's end, and their look-ups
// overlap. All but the first start at a guess; Huffman codes fall into step by themselves (Klein and Wiseman 2003).
// A note says only that a block of this slot which begins here ends where the next note begins. That is true of a bad
// guess too, which the reader just never comes to.
import { CORRUPT, skipAc } from './blocks';
import { bitsOf, nextSkip, nextSymbol } from './huffman';
import { peek } from './stream';
import { FIRST_SLOT, lastSlot, Slot, SLOT_BYTES, slotAt } from './unit';

/** In bits. A shorter stretch is over before its scout is in step. */
const MIN_STRETCH = 8_000;
const MAX_STRETCH = 250_000;
/** A note is a position and a slot, which is 0 when the block's end is not known. */
const NOTE_BYTES = 8;
/** For one scout. A block takes two bits at least. */
const NOTEBOOK_BYTES = (MAX_STRETCH / 2 + 8) * NOTE_BYTES;

// Four vectors with a lane for each scout: where it is, in which slot, how many of that block's coefficients it has
// passed, and where its next note goes.
const PARTY = memory.data(64, 16);
const POSITION: usize = 0;
const SLOT: usize = 16;
const K: usize = 32;
const NOTE: usize = 48;

// A tally is a sum of skips. Its bit 15 says that the block has ended, and bit 14 that a skip can't be trusted. Its
// low byte starts so that bit 7 says that the 57 bits in hand hold no further prefix.
const NO_BITS = 128 - 46;
const CLOSED = 0xc080;

let notebooks: usize = 0;
/** The next note for the reader. The notes fall by position, down to one of position `CORRUPT`. */
let unread: usize = 0;

export function notesBytes(): i32 {
  return 4 * NOTEBOOK_BYTES;
}

export function clearNotes(memory: usize): void {
  unread = notebooks = memory;
  writeNote(unread, CORRUPT, 0);
}

/** Where the block of `slot` at `position` ends, or 0 if no scout has been there. Positions must fall. */
export function knownEnd(slot: i32, position: i32): i32 {
  while (load<i32>(unread) > position) unread += NOTE_BYTES;
  if (load<u64>(unread) != (((<u64>slot) << 32) | (<u32>position))) return 0;
  return load<i32>((unread += NOTE_BYTES));
}

/** Sends the scouts out from the unit at `position`, and returns the position at which to send them again. */
export function sendScouts(position: i32, end: i32): i32 {
  const stretch = min((position - end) / 4, MAX_STRETCH);
  if (stretch < MIN_STRETCH) return CORRUPT;
  for (let index = 0; index < 4; index++) {
    const scout = PARTY + 4 * index;
    const notebook = notebooks + index * NOTEBOOK_BYTES;
    store<i32>(scout, position - index * stretch, POSITION);
    store<i32>(scout, FIRST_SLOT, SLOT);
    store<i32>(scout, 0, K);
    store<usize>(scout, notebook + NOTE_BYTES, NOTE);
    writeNote(notebook, position - index * stretch, FIRST_SLOT);
  }
  const limits = i32x4.sub(v128.load(PARTY, POSITION), i32x4.splat(stretch));
  while (i32x4.all_true(i32x4.gt_s(v128.load(PARTY, POSITION), limits))) moveOn(lookAhead());
  joinNotebooks();
  return load<i32>(PARTY + 12, POSITION);
}

/** Each scout's tally of up to four skips within its block. */
function lookAhead(): v128 {
  let a = peek(load<i32>(PARTY, POSITION));
  let b = peek(load<i32>(PARTY + 4, POSITION));
  let c = peek(load<i32>(PARTY + 8, POSITION));
  let d = peek(load<i32>(PARTY + 12, POSITION));
  let p = firstSkip(PARTY, a);
  let q = firstSkip(PARTY + 4, b);
  let r = firstSkip(PARTY + 8, c);
  let s = firstSkip(PARTY + 12, d);
  let tally = i32x4.add(i32x4.add(i32x4.shl(v128.load(PARTY, K), 8), i32x4.splat(NO_BITS)), i32x4(p, q, r, s));
  for (let step = 1; step < 4; step++) {
    p = nextSkip(slotOf(PARTY).acTable, (a <<= p));
    q = nextSkip(slotOf(PARTY + 4).acTable, (b <<= q));
    r = nextSkip(slotOf(PARTY + 8).acTable, (c <<= r));
    s = nextSkip(slotOf(PARTY + 12).acTable, (d <<= s));
    const open = i32x4.eq(v128.and(tally, i32x4.splat(CLOSED)), i32x4.splat(0));
    tally = i32x4.add(tally, v128.and(i32x4(p, q, r, s), open));
  }
  return tally;
}

/** Every scout writes a note, and those whose block has ended keep it. */
function moveOn(tally: v128): void {
  const unsure = i32x4.shr_s(i32x4.shl(tally, 17), 31);
  const ended = v128.or(i32x4.shr_s(i32x4.shl(tally, 16), 31), unsure);
  const used = v128.andnot(i32x4.sub(v128.and(tally, i32x4.splat(255)), i32x4.splat(NO_BITS)), unsure);
  for (let lanes = i32x4.bitmask(unsure); lanes; lanes &= lanes - 1) finishBlock(PARTY + 4 * ctz(lanes));
  const slots = v128.load(PARTY, SLOT);
  const isLast = i32x4.eq(slots, i32x4.splat(lastSlot));
  const next = v128.bitselect(i32x4.splat(FIRST_SLOT), i32x4.add(slots, i32x4.splat(SLOT_BYTES)), isLast);
  v128.store(PARTY, i32x4.sub(v128.load(PARTY, POSITION), used), POSITION);
  v128.store(PARTY, v128.bitselect(next, slots, ended), SLOT);
  v128.store(PARTY, v128.andnot(i32x4.shr_u(tally, 8), ended), K);
  for (let scout = PARTY; scout < PARTY + 16; scout += 4) {
    writeNote(load<usize>(scout, NOTE), load<i32>(scout, POSITION), load<i32>(scout, SLOT));
  }
  v128.store(PARTY, i32x4.add(v128.load(PARTY, NOTE), v128.and(ended, i32x4.splat(NOTE_BYTES))), NOTE);
}

/** After a long code, a full block or bad data: passes over the rest of the block as the reader would. */
function finishBlock(scout: usize): void {
  const position = load<i32>(scout, POSITION);
  const k = load<i32>(scout, K);
  const dcBits = k ? 0 : bitsOf(nextSymbol(slotOf(scout).dcTable, peek(position)));
  const end = skipAc(slotOf(scout).acTable, position - dcBits, max(k, 1));
  if (end == CORRUPT) leaveOpen(load<usize>(scout, NOTE) - NOTE_BYTES);
  store<i32>(scout, end == CORRUPT ? position - 2 : end, POSITION);
}

function joinNotebooks(): void {
  let joined = (unread = notebooks);
  for (let index = 0; index < 4; index++) {
    const notebook = notebooks + index * NOTEBOOK_BYTES;
    const bytes = load<usize>(PARTY + 4 * index, NOTE) - notebook;
    memory.copy(joined, notebook, bytes);
    joined += bytes;
    leaveOpen(joined - NOTE_BYTES);
  }
  writeNote(joined, CORRUPT, 0);
}

function slotOf(scout: usize): Slot {
  return slotAt(load<i32>(scout, SLOT));
}

function firstSkip(scout: usize, bits: u64): i32 {
  return nextSkip(select(slotOf(scout).acTable, slotOf(scout).dcTable, load<i32>(scout, K)), bits);
}

function writeNote(note: usize, position: i32, slot: i32): void {
  store<i32>(note, position);
  store<i32>(note, slot, 4);
}

function leaveOpen(note: usize): void {
  store<i32>(note, 0, 4);
}
