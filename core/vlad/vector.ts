// A photo's vector as the library stores it:
//   the layout (64 bytes), the colour histogram (400), a hash for each cell (16 K), and the mirror image's hashes.
// The index keeps all but the last part in memory, since only the photo that asks need be mirrored.
import { COLOUR_BYTES, LAYOUT_BYTES } from '../features/appearance.ts';

export const CELLS_START = LAYOUT_BYTES + COLOUR_BYTES;

export function packVector(
  parts: Record<'layout' | 'colour' | 'cells' | 'mirroredCells', ArrayLike<number>>,
): Uint8Array {
  const { layout, colour, cells, mirroredCells } = parts;
  const vector = new Uint8Array(CELLS_START + cells.length * 2);
  vector.set(layout);
  vector.set(colour, LAYOUT_BYTES);
  vector.set(cells, CELLS_START);
  vector.set(mirroredCells, CELLS_START + cells.length);
  return vector;
}

/** The length of the part that the index keeps. */
export const indexedBytes = (vector: Uint8Array): number => (vector.length + CELLS_START) / 2;

/** The mean difference in brightness between two vectors' layouts. */
export function layoutDistance(a: Uint8Array, b: Uint8Array): number {
  let sum = 0;
  for (let i = 0; i < LAYOUT_BYTES; i++) sum += Math.abs(a[i] - b[i]);
  return sum / LAYOUT_BYTES;
}
