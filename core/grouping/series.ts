// Gathers the shots of one scene: bursts, brackets and retakes.
import type { SimilarShots } from '../model/index.ts';
import { splitScene, type Link } from './bursts.ts';
import { DismissalGuard, dismissalsOf } from './pictures.ts';
import { filesOf, type FormedShot } from './shots.ts';
import type { Picture } from './types.ts';
import type { Verdicts } from './verdicts.ts';

const picturesIn = (shot: FormedShot): Picture[] => [...new Set(filesOf(shot).map(({ picture }) => picture))];

/** Each series has two shots or more. */
export function formSeries(shots: FormedShot[], verdicts: Verdicts, reach: SimilarShots): FormedShot[][] {
  if (shots.length < 2) return [];
  const shotWith = new Map(shots.flatMap((shot) => picturesIn(shot).map((picture) => [picture, shot])));

  /** One link to each other shot, through the pictures that come first in both. */
  function linksOf(shot: FormedShot): Link[] {
    const links = new Map<FormedShot, Link>();
    for (const picture of picturesIn(shot)) {
      for (const other of verdicts.inOrder(verdicts.linked(picture, 'copy', 'edit', 'similar'))) {
        const neighbour = shotWith.get(other);
        if (!neighbour || neighbour === shot || links.has(neighbour)) continue;
        links.set(neighbour, { shots: [shot, neighbour], transform: verdicts.between(picture, other)?.transform });
      }
    }
    return [...links.values()];
  }

  // In an order that depends neither on ids nor on the order of the input.
  const free = new Set(shots.toSorted((a, b) => Number(nameOf(a) > nameOf(b)) - Number(nameOf(a) < nameOf(b))));
  const series: FormedShot[][] = [];
  for (const founder of free) {
    const guard = new DismissalGuard(dismissalsOf(picturesIn(founder)));
    const scene = new Set([founder]);
    const links: Link[] = [];
    free.delete(founder);
    for (const shot of scene) {
      for (const link of linksOf(shot)) {
        const [, neighbour] = link.shots;
        if (free.has(neighbour) && guard.admit(dismissalsOf(picturesIn(neighbour)))) {
          free.delete(neighbour);
          scene.add(neighbour);
        }
        if (scene.has(neighbour)) links.push(link);
      }
    }
    if (scene.size > 1) series.push(...splitScene([...scene], links, reach));
  }
  return series.filter((part) => part.length > 1);
}

const nameOf = ({ head }: FormedShot): string => head.picture.hash + head.path;
