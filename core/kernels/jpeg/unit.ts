// The minimum coded unit of the current scan: a slot for each of its blocks, in the order that they are coded.
import { blockBytes, Component } from './component';

@unmanaged
export class Slot {
  /** An address, since AssemblyScript would check a reference for null at each use. */
  owner: usize;
  dcTable: usize;
  acTable: usize;
  /** Where the first unit's block goes, and how many bytes further that of the next column and row of units. */
  target: usize;
  columnStep: i32;
  rowStep: i32;

  get component(): Component {
    return changetype<Component>(this.owner);
  }

  targetAt(column: i32, row: i32): usize {
    return this.target + column * this.columnStep + row * this.rowStep;
  }
}

export const SLOT_BYTES = 32;
/** With room for three components of four by four blocks. */
export const FIRST_SLOT = <i32>memory.data(48 * SLOT_BYTES, 32);
export let lastSlot = 0;

export function slotAt(address: i32): Slot {
  return changetype<Slot>(<usize>address);
}

export function clearUnit(): void {
  lastSlot = FIRST_SLOT - SLOT_BYTES;
}

/** Adds `across` by `down` blocks, which go to the component's coefficients if it gathers them, or to its samples. */
export function addSlots(component: Component, across: i32, down: i32, dcTable: usize, acTable: usize): void {
  const gathered = component.coefficients;
  const width = gathered ? blockBytes(component.side) : component.side;
  const line = component.columns * width * (gathered ? 1 : component.side);
  for (let index = 0; index < across * down; index++) {
    const slot = slotAt((lastSlot += SLOT_BYTES));
    slot.owner = changetype<usize>(component);
    slot.dcTable = dcTable;
    slot.acTable = acTable;
    slot.target = (gathered ? gathered : component.samples) + (index / across) * line + (index % across) * width;
    slot.columnStep = across * width;
    slot.rowStep = down * line;
  }
}
