// Sorts looks into captures. A capture is a star: each edit has its own verdict with the original, so nothing chains.
import type { Evidence } from './evidence.ts';
import { Gatherer } from './gatherer.ts';
import { picturesIn } from './looks.ts';
import { EVIDENT_ORDER, KEEPER_ORDER, standingOf, type Standing } from './originality.ts';
import { Company, dismissalsOf } from './pictures.ts';
import { decidingReason, ranked } from './ranking.ts';
import type { Capture, Look } from './types.ts';

/** Among this many pictures, rivals for the keeper are compared with all, so that each gets its full support. */
const MAX_VOTERS = 24;

export function formCaptures(looks: Look[], evidence: Evidence): Capture[] {
  const standings = ranked(
    looks.map((look) => standingOf(look, evidence)),
    KEEPER_ORDER,
    ({ look }) => look.best.hash,
  );
  const places = new Map(standings.map((standing, place) => [standing, place]));
  /** The pictures that are in no capture yet, with their looks. */
  const free = new Map(
    standings.flatMap((standing) => picturesIn(standing.look).map((picture) => [picture, standing])),
  );
  const gatherer = new Gatherer<Standing>(({ look }) =>
    picturesIn(look)
      .flatMap((picture) => evidence.linked(picture, 'copy', 'edit'))
      .flatMap((other) => free.get(other) ?? []),
  );

  /** A small copy can match two frames of a burst. It goes with the better one. */
  function claimCopies({ best, copies }: Look, company: Company): void {
    for (const picture of evidence.inOrder(evidence.linked(best, 'copy'))) {
      const rival = free.get(picture)?.look;
      if (!rival || rival.best === picture || !evidence.mayBeCopy(best, picture)) continue;
      const verdict = evidence.confirm(best, picture);
      if (!verdict?.confirmed || verdict.finer === 'second' || !company.admit(picture.dismissals)) continue;
      rival.copies.delete(picture);
      free.delete(picture);
      copies.add(picture);
    }
  }

  const captures = [];
  for (const leader of standings) {
    const original = leader.look;
    if (!free.has(original.best)) continue;
    const { members, tried } = gatherer.gather(
      leader,
      ({ look }) => evidence.compare(original.best, look.best)?.relation === 'edit',
    );
    if (members.length + original.copies.size > 0) poll(leader, tried, evidence);
    const company = new Company(dismissalsOf(picturesIn(original)));
    const edits = members
      .sort((a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0))
      .map(({ look }) => look)
      .filter((look) => company.admit(dismissalsOf(picturesIn(look))));
    const capture = [original, ...edits];
    for (const picture of capture.flatMap(picturesIn)) free.delete(picture);
    claimCopies(original, company);
    captures.push(capture);
  }
  return captures;
}

function poll(leader: Standing, kin: Standing[], evidence: Evidence): void {
  const voters = kin.flatMap(({ look }) => picturesIn(look));
  if (voters.length > MAX_VOTERS) return;
  const rivals = kin.filter((other) => !decidingReason(EVIDENT_ORDER, leader, other));
  if (rivals.length < 2) return;
  for (const { look } of rivals) {
    for (const voter of voters) if (voter !== look.best) evidence.compare(look.best, voter);
  }
}
