import type { Rectangle, Size } from '../../electron/contract.ts';
import { clamp } from '../lib/numbers.ts';

/** A key moves an edge by this share of the picture's side. */
const STEP = 0.05;

export function middleOf({ width, height }: Size): Rectangle {
  const [x, y] = [Math.floor(width / 4), Math.floor(height / 4)];
  return { x, y, width: width - 2 * x, height: height - 2 * y };
}

/** Moves a box by steps across and down, or with `resize` its bottom right corner. It stays inside the picture. */
export function nudged(box: Rectangle, picture: Size, [across, down]: number[], resize: boolean): Rectangle {
  const along = (start: number, length: number, side: number, steps: number): number[] => {
    const step = Math.ceil(side * STEP);
    return resize
      ? [start, Math.min(side - start, Math.max(step, length + steps * step))]
      : [clamp(start + steps * step, 0, side - length), length];
  };
  const [x, width] = along(box.x, box.width, picture.width, across);
  const [y, height] = along(box.y, box.height, picture.height, down);
  return { x, y, width, height };
}
