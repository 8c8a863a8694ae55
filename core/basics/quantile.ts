/** The value below which `share` of them lie; 0 for none. It sorts them. */
export function quantile(values: Float32Array, share: number): number {
  return values.sort()[Math.floor((values.length - 1) * share)] ?? 0;
}
