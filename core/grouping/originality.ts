// Which look of a capture is the original.
import { attitude } from '../matching/transform.ts';
import type { Evidence } from './evidence.ts';
import { FROM_CAMERA, LIKELY_DETAIL, METADATA, NAME_AND_AGE, WHOLE } from './quality.ts';
import { through, type Criterion } from './ranking.ts';
import type { Look, Picture } from './types.ts';

/** How a look's best picture stands among all the versions that it has a verdict with. */
export interface Standing {
  look: Look;
  /** Its share of the scene of the widest of them. */
  scene: number;
  framed: boolean;
  overlaid: boolean;
  monochrome: boolean;
  /** How many files show the scene the same way up and in the same tones. A copy counts twice. */
  support: number;
}

const best = ({ look }: Standing): Picture => look.best;

/** What comparing two pictures can tell. */
export const EVIDENT_ORDER: Criterion<Standing>[] = [
  ...through(best, [WHOLE]),
  ['the most of the scene', ({ scene }) => scene],
  ['without a border', ({ framed }) => !framed],
  ['without a watermark or caption', ({ overlaid }) => !overlaid],
  ['in colour', ({ monochrome }) => !monochrome],
  ...through(best, [FROM_CAMERA]),
];

/** Pair by pair, a mirrored, turned, graded or retouched version can't be told from its original. The others can. */
export const KEEPER_ORDER: Criterion<Standing>[] = [
  ...EVIDENT_ORDER,
  ['the version that most others match', ({ support }) => support],
  ...through(best, [...LIKELY_DETAIL, METADATA]),
  ...through((standing: Standing) => best(standing).files[0], NAME_AND_AGE),
];

export function standingOf(look: Look, evidence: Evidence): Standing {
  const standing = {
    look,
    scene: 1,
    framed: false,
    overlaid: false,
    monochrome: false,
    support: 2 * look.best.files.length,
  };
  for (const other of evidence.linked(look.best, 'copy', 'edit')) {
    const verdict = evidence.compare(look.best, other);
    if (!verdict) continue;
    const { mirrored, degrees } = attitude(verdict.transform);
    if (!mirrored && Math.abs(degrees) < 45 && !verdict.graded)
      standing.support += other.files.length * (verdict.relation === 'copy' ? 2 : 1);
    if (other.facts.damaged) continue;
    // Rounded, so that it doesn't matter which way round the verdict was stored.
    standing.scene = Math.min(standing.scene, Math.round(1000 / verdict.scene) / 1000);
    standing.framed ||= verdict.framed === 'first';
    standing.overlaid ||= verdict.overlaid === 'first';
    standing.monochrome ||= verdict.monochrome === 'first';
  }
  return standing;
}
