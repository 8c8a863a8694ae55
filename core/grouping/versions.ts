// Sorts pictures into versions. The best of each is found by a tournament: the others are confirmed against the
// likeliest original, and one that proves finer takes its place.
import { Gatherer } from './gatherer.ts';
import { DismissalGuard } from './pictures.ts';
import { pixelCount } from './quality.ts';
import type { Version, Picture } from './types.ts';
import type { Verdicts } from './verdicts.ts';

/** Each front-runner costs a confirmation of every copy, and `finer` may run in a circle. */
const MAX_FRONT_RUNNERS = 4;

/** `pictures` come likeliest original first. */
export function formVersions(pictures: Picture[], verdicts: Verdicts): Version[] {
  const free = new Set(pictures);
  const gatherer = new Gatherer<Picture>((from) => verdicts.linked(from, 'copy').filter((other) => free.has(other)));

  function tournament(best: Picture, beaten: Picture[]): Version {
    const guard = new DismissalGuard(best.dismissals);
    const { members } = gatherer.gather(best, (other) => verdicts.mayBeCopy(best, other));
    const copies = verdicts.inOrder(members).filter((copy) => guard.admit(copy.dismissals));
    const challenger = copies.find(
      (copy) => verdicts.compare(best, copy)?.finer === 'second' && mayOverturn(best, copy) && !beaten.includes(copy),
    );
    if (challenger && beaten.length + 1 < MAX_FRONT_RUNNERS) return tournament(challenger, [...beaten, best]);
    for (const copy of copies) verdicts.confirm(best, copy);
    return { best, copies: new Set(copies) };
  }

  const versions = [];
  for (const picture of pictures) {
    while (free.has(picture)) {
      const version = tournament(picture, []);
      for (const member of picturesIn(version)) free.delete(member);
      versions.push(version);
    }
  }
  return versions;
}

export function picturesIn(version: Version): Picture[] {
  return [version.best, ...version.copies];
}

/** An export can version finer through sharpening, so it beats a camera's file only when it is also larger. */
function mayOverturn({ facts: best }: Picture, { facts: challenger }: Picture): boolean {
  if (best.format === 'raw' || (challenger.damaged && !best.damaged)) return false;
  return challenger.fromCamera || !best.fromCamera || pixelCount(challenger) > pixelCount(best);
}
