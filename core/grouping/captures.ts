// Sorts versions into captures. A capture is a star: each edit has its own verdict with the original, so nothing chains.
import { Gatherer } from './gatherer.ts';
import { EVIDENT_ORDER, KEEPER_ORDER, originalityOf, type Originality } from './originality.ts';
import { DismissalGuard, dismissalsOf } from './pictures.ts';
import { decidingReason, ranked } from './ranking.ts';
import type { Capture, Version } from './types.ts';
import type { Verdicts } from './verdicts.ts';
import { picturesIn } from './versions.ts';

/** Among this many pictures, rivals for the keeper are compared with all, so that each gets its full support. */
const MAX_VOTERS = 24;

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
      if (!rival || rival.best === picture || !verdicts.mayBeCopy(best, picture)) continue;
      const verdict = verdicts.confirm(best, picture);
      if (!verdict?.confirmed || verdict.finer === 'second' || !guard.admit(picture.dismissals)) continue;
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
      ({ version }) => verdicts.compare(original.best, version.best)?.relation === 'edit',
    );
    if (members.length + original.copies.size > 0) poll(leader, tried, verdicts);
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

function poll(leader: Originality, kin: Originality[], verdicts: Verdicts): void {
  const voters = kin.flatMap(({ version }) => picturesIn(version));
  if (voters.length > MAX_VOTERS) return;
  const rivals = kin.filter((other) => !decidingReason(EVIDENT_ORDER, leader, other));
  if (rivals.length < 2) return;
  for (const { version } of rivals) {
    for (const voter of voters) if (voter !== version.best) verdicts.compare(version.best, voter);
  }
}
