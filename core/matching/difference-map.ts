// Shows where two photos differ. Two that fill one frame go through the very comparison that confirms a copy.
import { decodeAt, fitWithin } from '../imaging/index.ts';
import { planesOf } from '../imaging/planes.ts';
import type { DifferenceMap } from '../model/index.ts';
import type { Rectangle, Size } from '../model/picture.ts';
import { apply, determinant, inPixels, invert, isIdentity, type Transform } from '../model/transform.ts';
import { comparePixels } from './confirm.ts';
import { scaled, warp } from './measure/blocks.ts';
import { differencesBetween, type FoundDifferences } from './measure/differences.ts';
import { gathered } from './measure/patches.ts';
import { BLOCK } from './measure/strips.ts';
import { inTonesOf } from './measure/tones.ts';
import type { OpenedFile } from './opened-file.ts';

/** The long side, in pixels, up to which a frame that was turned whole, and one that features align, lie exactly. */
const ALIGNED_SIDE = { whole: 4096, byFeatures: 1024 };
const MAP_SIDE = 512;

/** `transform` takes a point of the second picture to the same spot in the first. */
export async function mapDifferences(
  first: OpenedFile,
  second: OpenedFile,
  transform: Transform,
  ignoreTone: boolean,
): Promise<DifferenceMap> {
  if (isIdentity(transform) && !ignoreTone) {
    return drawn((await comparePixels(first, second)).differences, first.facts, 'first');
  }
  const frame = Math.abs(determinant(transform)) <= 1 ? 'second' : 'first';
  const [outer, inner, within] = frame === 'second' ? [first, second, transform] : [second, first, invert(transform)];
  const density = Math.sqrt(Math.abs(determinant(inPixels(within, inner.facts, outer.facts))));
  const longSide = ALIGNED_SIDE[within.every(Number.isInteger) ? 'whole' : 'byFeatures'];
  const size = scaled(fitWithin(scaled(inner.facts, Math.min(1, density)), longSide), 1);
  const outerSize = scaled(outer.facts, size.width / inner.facts.width / density);
  const own = planesOf(await decodeAt(await inner.bytes(), size));
  const other = planesOf(warp(await decodeAt(await outer.bytes(), outerSize), within, size));
  const found = differencesBetween(own, ignoreTone ? { ...own, luma: inTonesOf(own.luma, other.luma) } : other, false);
  const isInBoth = ({ x, y, width, height }: Rectangle): boolean =>
    [apply(within, x, y), apply(within, x + width, y + height)]
      .flat()
      .every((share) => Math.abs(share - 0.5) <= 0.5 + width);
  return drawn({ ...found, places: found.places.filter(isInBoth) }, inner.facts, frame);
}

function drawn(
  { places, graded, noisy }: FoundDifferences,
  picture: Size,
  frame: DifferenceMap['frame'],
): DifferenceMap {
  const { width, height } = fitWithin(scaled(picture, 1 / BLOCK), MAP_SIDE);
  const cells = new Uint8Array(width * height);
  const cellsAlong = (start: number, length: number, count: number): [number, number] => [
    Math.max(0, Math.min(count - 1, Math.floor(start * count))),
    Math.min(count, Math.ceil((start + length) * count)),
  ];
  for (const place of places) {
    const [[left, right], [top, bottom]] = [
      cellsAlong(place.x, place.width, width),
      cellsAlong(place.y, place.height, height),
    ];
    for (let y = top; y < bottom; y++) cells.fill(1, y * width + left, y * width + right);
  }
  const differing = [...cells.keys()].filter((cell) => cells[cell]);
  const spots = gathered(differing, width).map((patch) => {
    const [xs, ys] = [patch.map((cell) => cell % width), patch.map((cell) => Math.floor(cell / width))].map((all) =>
      all.sort((a, b) => a - b),
    );
    return { x: xs[0], y: ys[0], width: xs[xs.length - 1] + 1 - xs[0], height: ys[ys.length - 1] + 1 - ys[0] };
  });
  return { frame, width, height, cells, spots, share: differing.length / cells.length, graded, allOver: noisy };
}
