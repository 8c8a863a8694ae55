/** A line of the grid: a month's heading, or some of its photos. `first` is a place among all photos. */
export interface Row {
  month: string;
  heading: boolean;
  first: number;
  count: number;
}

export function layOut(months: { month: string; count: number }[], columns: number): Row[] {
  const rows: Row[] = [];
  let first = 0;
  for (const { month, count } of months) {
    rows.push({ month, heading: true, first, count });
    for (let at = 0; at < count; at += columns) {
      rows.push({ month, heading: false, first: first + at, count: Math.min(columns, count - at) });
    }
    first += count;
  }
  return rows;
}

export function rowOf(rows: Row[], photo: number): number {
  return rows.findIndex(({ heading, first, count }) => !heading && photo < first + count);
}

/** The photo above or below, or the nearest one in a shorter row. */
export function neighbour(rows: Row[], photo: number, direction: 1 | -1): number {
  const index = rowOf(rows, photo);
  const next = rows[index + (rows[index + direction]?.heading ? 2 : 1) * direction];
  return next ? next.first + Math.min(photo - rows[index].first, next.count - 1) : photo;
}
