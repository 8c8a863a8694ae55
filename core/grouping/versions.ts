// Sorts pictures into versions. The picture that no other is known to be the origin of gathers its copies first.
import { Gatherer } from './gatherer.ts';
import { DismissalGuard } from './pictures.ts';
import { FROM_CAMERA, RAW, WHOLE } from './quality.ts';
import { ranked } from './ranking.ts';
import type { Picture, Version } from './types.ts';
import type { Verdicts } from './verdicts.ts';

/** `pictures` come likeliest original first, and keep that order where the verdicts say nothing. */
export function formVersions(pictures: Picture[], verdicts: Verdicts): Version[] {
  const free = new Set(
    ranked(
      pictures,
      [
        WHOLE,
        RAW,
        ['best-quality', (picture) => !verdicts.isLesser(picture)],
        // A mere sign of descent does not outweigh a camera's own notes.
        FROM_CAMERA,
        ['made-from', (picture) => -verdicts.generationOf(picture)],
      ],
      () => '',
    ),
  );
  const gatherer = new Gatherer<Picture>((from) => verdicts.linked(from, 'copy').filter((other) => free.has(other)));
  const versions = [];
  for (const best of free) {
    const guard = new DismissalGuard(best.dismissals);
    const { members, tried } = gatherer.gather(best, (other) => verdicts.mayBeCopy(best, other));
    const copies = new Set(verdicts.inOrder(members).filter((copy) => guard.admit(copy.dismissals)));
    for (const picture of [best, ...copies]) free.delete(picture);
    versions.push({ best, copies, neighbours: tried });
  }
  return versions;
}

export function picturesIn(version: Version): Picture[] {
  return [version.best, ...version.copies];
}
