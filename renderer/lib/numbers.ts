export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** 0, 1, 2 and so on: the data of a virtual list whose items are read by index. */
export function indices(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
