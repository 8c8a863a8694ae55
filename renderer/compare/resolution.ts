import type { Size } from '../lib/api.ts';

const TILE = 1024;
const SCREEN = 2560;
const LARGEST = 16_384;

/** The long sides to load a photo at, smallest first: enough for the screen, and all of it once it is enlarged. */
export function resolutions({ width, height }: Size, zoom = 0): number[] {
  const full = Math.min(Math.max(width, height), LARGEST);
  if (full <= SCREEN) return [full];
  return full * zoom > SCREEN ? [SCREEN, full] : [SCREEN];
}

/** The long side to show a photo at. One of many on screen is `small`, and starts with less. */
export function resolutionAt(size: Size, zoom: number, small: boolean): number {
  const full = Math.max(size.width, size.height);
  return small && full > TILE && full * zoom <= TILE ? TILE : (resolutions(size, zoom).at(-1) ?? 1);
}
