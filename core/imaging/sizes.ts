import type { Size } from '../model/picture.ts';

function reduced({ width, height }: Size, factor: number): Size {
  const scale = Math.min(1, factor);
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

/** The same shape with no side longer than `longSide`. Never enlarges. */
export function fitWithin(size: Size, longSide: number): Size {
  return reduced(size, longSide / Math.max(size.width, size.height));
}

/** The same shape with about `area` pixels. Never enlarges. */
export function fitArea(size: Size, area: number): Size {
  return reduced(size, Math.sqrt(area / (size.width * size.height)));
}

/** The size after an EXIF orientation is applied or undone. */
export function orientedSize({ width, height }: Size, orientation: number): Size {
  return orientation > 4 ? { width: height, height: width } : { width, height };
}
