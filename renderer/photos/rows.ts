import { clamp } from '../lib/numbers.ts';

/** A line of a grid: a section's heading, or some of its photos. `first` is a place among all photos. */
export interface Row {
  section: number;
  heading: boolean;
  first: number;
  count: number;
}

/** `counts` says how many photos each section has. */
export function layOut(counts: number[], columns: number): Row[] {
  const rows: Row[] = [];
  let first = 0;
  for (const [section, count] of counts.entries()) {
    rows.push({ section, heading: true, first, count });
    for (let at = 0; at < count; at += columns) {
      rows.push({ section, heading: false, first: first + at, count: Math.min(columns, count - at) });
    }
    first += count;
  }
  return rows;
}

export function rowOf(rows: Row[], photo: number): number {
  return rows.findIndex(({ heading, first, count }) => !heading && photo < first + count);
}

/** The photo so many rows below, or above, or the nearest one in a shorter row. */
export function neighbour(rows: Row[], photo: number, steps: number): number {
  const tiles = rows.filter(({ heading }) => !heading);
  const index = rowOf(tiles, photo);
  if (index < 0) return photo;
  const next = tiles[clamp(index + steps, 0, tiles.length - 1)];
  return next.first + Math.min(photo - tiles[index].first, next.count - 1);
}
