// Sorts pictures into looks. The best of each is found by a tournament: the others are confirmed against the
// likeliest original, and one that proves finer takes its place.
import type { Evidence } from './evidence.ts';
import { Gatherer } from './gatherer.ts';
import { Company } from './pictures.ts';
import { pixelCount } from './quality.ts';
import type { Look, Picture } from './types.ts';

/** Each front-runner costs a confirmation of every copy, and `finer` may run in a circle. */
const MAX_FRONT_RUNNERS = 4;

/** `pictures` come likeliest original first. */
export function formLooks(pictures: Picture[], evidence: Evidence): Look[] {
  const free = new Set(pictures);
  const gatherer = new Gatherer<Picture>((from) => evidence.linked(from, 'copy').filter((other) => free.has(other)));

  function tournament(best: Picture, beaten: Picture[]): Look {
    const company = new Company(best.dismissals);
    const { members } = gatherer.gather(best, (other) => evidence.mayBeCopy(best, other));
    const copies = evidence.inOrder(members).filter((copy) => company.admit(copy.dismissals));
    const challenger = copies.find(
      (copy) => evidence.compare(best, copy)?.finer === 'second' && mayOverturn(best, copy) && !beaten.includes(copy),
    );
    if (challenger && beaten.length + 1 < MAX_FRONT_RUNNERS) return tournament(challenger, [...beaten, best]);
    for (const copy of copies) evidence.confirm(best, copy);
    return { best, copies: new Set(copies) };
  }

  const looks = [];
  for (const picture of pictures) {
    while (free.has(picture)) {
      const look = tournament(picture, []);
      for (const member of picturesIn(look)) free.delete(member);
      looks.push(look);
    }
  }
  return looks;
}

export function picturesIn(look: Look): Picture[] {
  return [look.best, ...look.copies];
}

/** An export can look finer through sharpening, so it beats a camera's file only when it is also larger. */
function mayOverturn({ facts: best }: Picture, { facts: challenger }: Picture): boolean {
  if (best.format === 'raw' || (challenger.damaged && !best.damaged)) return false;
  return challenger.fromCamera || !best.fromCamera || pixelCount(challenger) > pixelCount(best);
}
