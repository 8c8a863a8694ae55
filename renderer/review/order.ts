/**
 * The order of the groups after they have changed. Each keeps its place, also under a new id, and new ones join at
 * the end. One that has gone keeps its place too, since Undo may bring it back.
 */
export function keepPlaces(places: number[], fresh: number[], renamed: ReadonlyMap<number, number>): number[] {
  return [...new Set([...places.map((id) => renamed.get(id) ?? id), ...fresh])];
}

export function split(ids: number[], fresh: number[]): { present: number[]; gone: number[] } {
  const exists = new Set(fresh);
  return { present: ids.filter((id) => exists.has(id)), gone: ids.filter((id) => !exists.has(id)) };
}
