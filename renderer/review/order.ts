/**
 * The list to show after the groups have changed. Those that were there stay in their order, one that has a new id
 * stays in its place, and new ones join at the end.
 */
export function keepOrder(shown: number[], fresh: number[], renamed: ReadonlyMap<number, number>): number[] {
  const exists = new Set(fresh);
  const kept = shown.map((id) => renamed.get(id) ?? id).filter((id) => exists.has(id));
  return [...new Set([...kept, ...fresh])];
}

export function missingFrom(fresh: number[], shown: number[]): number[] {
  const exists = new Set(fresh);
  return shown.filter((id) => !exists.has(id));
}
