// Sorts versions into captures. A capture is a star: each edit has its own verdict with the original, so nothing chains.
import { isSecondLesser } from '../model/verdict.ts';
import { Gatherer } from './gatherer.ts';
import { EVIDENT_ORDER, KEEPER_ORDER, originalityOf, type Originality } from './originality.ts';
import { DismissalGuard, dismissalsOf } from './pictures.ts';
import { decidingReason, ranked } from './ranking.ts';
import type { Capture, Version } from './types.ts';
import type { Verdicts } from './verdicts.ts';
import { picturesIn } from './versions.ts';

/** Among more pictures, comparing each rival for the keeper with all of them costs too much. */
const MAX_SUPPORTERS = 24;

export function formCaptures(versions: Version[], verdicts: Verdicts): Capture[] {
  const originalities = ranked(
    versions.map((version) => originalityOf(version, verdicts)),
    KEEPER_ORDER,
    ({ version }) => version.best.hash,
  );
  const places = new Map(originalities.map((originality, place) => [originality, place]));
  /** The pictures that are in no capture yet, with their versions. */
  const free = new Map(
    originalities.flatMap((originality) => picturesIn(originality.version).map((picture) => [picture, originality])),
  );
  const gatherer = new Gatherer<Originality>(({ version }) =>
    picturesIn(version)
      .flatMap((picture) => verdicts.linked(picture, 'copy', 'edit'))
      .flatMap((other) => free.get(other) ?? []),
  );

  /** A small copy can match two frames of a burst. It goes with the better one. */
  function claimCopies({ best, copies }: Version, guard: DismissalGuard): void {
    for (const picture of verdicts.inOrder(verdicts.linked(best, 'copy'))) {
      const rival = free.get(picture)?.version;
      if (!rival || rival.best === picture) continue;
      const verdict = verdicts.between(best, picture);
      const isAsClose =
        isSecondLesser(verdict) ||
        !(verdict?.origin === 'second' || isSecondLesser(verdicts.between(rival.best, picture)));
      if (!verdict?.confirmed || !isAsClose || !guard.admit(picture.dismissals)) continue;
      rival.copies.delete(picture);
      free.delete(picture);
      copies.add(picture);
    }
  }

  const captures = [];
  for (const leader of originalities) {
    const original = leader.version;
    if (!free.has(original.best)) continue;
    const { members, tried } = gatherer.gather(
      leader,
      ({ version }) => verdicts.between(original.best, version.best)?.relation === 'edit',
    );
    original.neighbours.push(...tried.map(({ version }) => version.best));
    if (members.length + original.copies.size > 0) noteRivals(leader, tried);
    const guard = new DismissalGuard(dismissalsOf(picturesIn(original)));
    const edits = members
      .sort((a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0))
      .map(({ version }) => version)
      .filter((version) => guard.admit(dismissalsOf(picturesIn(version))));
    const capture = [original, ...edits];
    for (const picture of capture.flatMap(picturesIn)) free.delete(picture);
    claimCopies(original, guard);
    captures.push(capture);
  }
  return captures;
}

/** Where nothing evident tells versions apart, each needs its verdict with all the others for its full support. */
function noteRivals(leader: Originality, others: Originality[]): void {
  const all = [leader, ...others].flatMap(({ version }) => picturesIn(version));
  const rivals = others.filter((other) => !decidingReason(EVIDENT_ORDER, leader, other));
  if (rivals.length === 0 || all.length > MAX_SUPPORTERS) return;
  leader.version.rivals = rivals.map(({ version }) => version.best);
  for (const { version } of [leader, ...rivals]) version.neighbours.push(...all);
}
