// Two photos are laid into one "world": the pixels of the left one. Each has a matrix from its own pixels to the world.
import type { Photo, Rectangle, Size, Transform } from '../lib/api.ts';

export interface Placed {
  photo: Photo;
  matrix: DOMMatrix;
}

/** Where the found transform, which works on shares of the frames, lays `photo` over `reference`. */
export function aligned(photo: Size, reference: Size, transform: Transform): DOMMatrix {
  return new DOMMatrix()
    .scale(reference.width, reference.height)
    .multiply(new DOMMatrix([...transform]))
    .scale(1 / photo.width, 1 / photo.height);
}

/** As it was saved, fitted to the middle of the reference. */
export function centred(photo: Size, reference: Size): DOMMatrix {
  const scale = Math.min(reference.width / photo.width, reference.height / photo.height);
  return new DOMMatrix()
    .translate(reference.width / 2, reference.height / 2)
    .scale(scale)
    .translate(-photo.width / 2, -photo.height / 2);
}

export function corners({ x = 0, y = 0, width, height }: Size & Partial<Rectangle>, matrix: DOMMatrix): DOMPoint[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ].map((point) => matrix.transformPoint(point));
}

export function frameOf({ photo, matrix }: Placed): DOMPoint[] {
  return corners(photo.facts, matrix);
}

export function boundsOf(points: DOMPoint[]): Rectangle {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** The upright box around what both show. */
export function sharedBounds(first: Placed, second: Placed): Rectangle {
  const [a, b] = [boundsOf(frameOf(first)), boundsOf(frameOf(second))];
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.max(1, Math.min(a.x + a.width, b.x + b.width) - x);
  return { x, y, width, height: Math.max(1, Math.min(a.y + a.height, b.y + b.height) - y) };
}

export function scaleOf({ a, b, c, d }: DOMMatrix): number {
  return Math.sqrt(Math.abs(a * d - b * c));
}

/** Whether `outer` shows more than a sliver that `inner` leaves out. */
export function showsMore(outer: Placed, inner: Placed): boolean {
  const { width, height } = inner.photo.facts;
  const slack = 0.01;
  return corners(outer.photo.facts, inner.matrix.inverse().multiply(outer.matrix)).some(
    ({ x, y }) => Math.max(Math.abs(x / width - 0.5), Math.abs(y / height - 0.5)) > 0.5 + slack,
  );
}

/** How the second photo differs in its framing, in plain words. */
export function describeFraming(first: Placed, second: Placed): string[] {
  const { a, b, c, d } = second.matrix;
  const area = ({ photo: { facts }, matrix }: Placed): number => facts.width * facts.height * scaleOf(matrix) ** 2;
  const degrees = Math.round(Math.abs((Math.atan2(-c, d) * 180) / Math.PI));
  const [less, more] = [showsMore(first, second), showsMore(second, first)];
  const words = [
    a * d - b * c < 0 && 'Mirrored',
    degrees >= 1 && `Turned ${degrees}°`,
    Math.abs(Math.log(Math.hypot(a, b) / Math.hypot(c, d))) > 0.03 && 'Stretched',
    less && !more && `Shows ${Math.round((100 * area(second)) / area(first))}% of the frame`,
    more && !less && 'Has a wider frame',
    more && less && 'Framed differently',
  ].filter((word) => word !== false);
  return words.length ? words : ['Same framing'];
}
