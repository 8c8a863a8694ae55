// Splits the shots of one scene by time and framing.
import type { SimilarShots } from '../model/index.ts';
import { apply, type Transform } from '../model/transform.ts';
import { inTimeOrder, timeOf, type FormedShot } from './shots.ts';

/** Two shots that were compared, and what takes a point of one to the same spot in the other. */
export interface Link {
  shots: [FormedShot, FormedShot];
  transform?: Transform;
}

/**
 * Two frames are of one burst when the pause between them and the shift of the frame, each as a share of its limit
 * here, add up to less than 1. So a quick burst may pan, and a slow one must hold still.
 */
const LIMIT = { milliseconds: 10_000, shift: 0.5 };
/** The pause that is assumed without capture times. It leaves a shift of a tenth of the frame. */
const UNKNOWN_PAUSE = 8000;
/** Assumed of neighbours in time that were never compared, as happens in a burst of very many frames. */
const UNKNOWN_SHIFT = 0.35;

/** The parts of a scene. Under `bursts`, a shot that is in none is a part of its own. */
export function splitScene(scene: FormedShot[], compared: Link[], reach: SimilarShots): FormedShot[][] {
  if (reach === 'scene') return [scene];
  const inOrder = inTimeOrder(scene);
  const places = new Map(inOrder.map((shot, place) => [shot, place]));
  const times = inOrder.map(timeOf);
  const links = [...neighbours(inOrder), ...compared].map(({ shots, transform }) => {
    const [from, to] = shots.map((shot) => places.get(shot) ?? 0).sort((a, b) => a - b);
    return { from, to, distance: distanceOf(times[from], times[to], transform) };
  });
  // A comparison replaces what was assumed of the same two shots.
  const nearestFirst = [...new Map(links.map((link) => [link.from * scene.length + link.to, link])).values()].sort(
    (a, b) => a.distance - b.distance || a.from - b.from || a.to - b.to,
  );

  const partAt = inOrder.map((_, place) => [place]);
  for (const { from, to, distance } of nearestFirst) {
    const [smaller, larger] = [partAt[from], partAt[to]].sort((a, b) => a.length - b.length);
    const isWanted = distance < 1 || (reach === 'retakes' && smaller.length === 1);
    if (smaller === larger || !isWanted) continue;
    for (const place of smaller) (partAt[place] = larger).push(place);
  }
  return [...new Set(partAt)].map((part) => part.map((place) => inOrder[place]));
}

function neighbours(inOrder: FormedShot[]): Link[] {
  return inOrder.slice(1).flatMap((shot, place): Link[] => {
    const shots: Link['shots'] = [inOrder[place], shot];
    return distanceOf(timeOf(shots[0]), timeOf(shots[1])) < 1 ? [{ shots }] : [];
  });
}

function distanceOf(earlier: number | undefined, later: number | undefined, transform?: Transform): number {
  const pause = earlier === undefined || later === undefined ? UNKNOWN_PAUSE : later - earlier;
  return pause / LIMIT.milliseconds + (transform ? shiftOf(transform) : UNKNOWN_SHIFT) / LIMIT.shift;
}

const CORNERS = [0, 1].flatMap((x) => [0, 1].map((y) => [x, y]));

/** How far the corners of the frame move on average, as a share of it. */
function shiftOf(transform: Transform): number {
  const moves = CORNERS.map(([x, y]) => {
    const [toX, toY] = apply(transform, x, y);
    return Math.hypot(toX - x, toY - y);
  });
  return moves.reduce((sum, move) => sum + move) / moves.length;
}
