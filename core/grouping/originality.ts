// Which version of a capture is the original.
import { attitude } from '../model/transform.ts';
import { FROM_CAMERA, LIKELY_FIRST, METADATA, NAME_AND_AGE, RAW, UNEDITED, WHOLE } from './quality.ts';
import { through, type Criterion } from './ranking.ts';
import type { Version, Picture } from './types.ts';
import type { Verdicts } from './verdicts.ts';
import { picturesIn } from './versions.ts';

/** How a version's best picture compares with all the versions that it has a verdict with. */
export interface Originality {
  version: Version;
  /** Its share of the scene of the widest of them. */
  scene: number;
  framed: boolean;
  overlaid: boolean;
  monochrome: boolean;
  generation: number;
  /** How many files show the scene the same way up and in the same tones. A copy counts twice. */
  support: number;
}

/** A version with so many files has been passed around, which says more than a sign in the pixels. */
const MANY_FILES = 3;

const best = ({ version }: Originality): Picture => version.best;

/** What their thumbnails and their own tags tell. */
export const EVIDENT_ORDER: Criterion<Originality>[] = [
  ...through(best, [WHOLE]),
  ['most-scene', ({ scene }) => scene],
  ['no-border', ({ framed }) => !framed],
  ['no-overlay', ({ overlaid }) => !overlaid],
  ['in-colour', ({ monochrome }) => !monochrome],
  ...through(best, [RAW, FROM_CAMERA, UNEDITED]),
];

/** The files can show which was made from which. A mirrored or turned version is told only by what the others match. */
export const KEEPER_ORDER: Criterion<Originality>[] = [
  ...EVIDENT_ORDER,
  ['most-copied', ({ version }) => picturesIn(version).flatMap(({ files }) => files).length >= MANY_FILES],
  ['made-from', ({ generation }) => -generation],
  ['most-matched', ({ support }) => support],
  ...through(best, [...LIKELY_FIRST, METADATA]),
  ...through((originality: Originality) => best(originality).files[0], NAME_AND_AGE),
];

export function originalityOf(version: Version, verdicts: Verdicts): Originality {
  const originality = {
    version,
    scene: 1,
    framed: false,
    overlaid: false,
    monochrome: false,
    generation: verdicts.generationOf(version.best),
    support: 2 * version.best.files.length,
  };
  for (const other of verdicts.linked(version.best, 'copy', 'edit')) {
    const verdict = verdicts.between(version.best, other);
    if (!verdict) continue;
    const { mirrored, degrees } = attitude(verdict.transform);
    if (!mirrored && Math.abs(degrees) < 45 && !verdict.graded)
      originality.support += other.files.length * (verdict.relation === 'copy' ? 2 : 1);
    if (other.facts.damaged) continue;
    // Rounded, so that it doesn't matter which way round the verdict was stored.
    originality.scene = Math.min(originality.scene, Math.round(1000 / verdict.scene) / 1000);
    originality.framed ||= verdict.framed === 'first';
    originality.overlaid ||= verdict.overlaid === 'first';
    originality.monochrome ||= verdict.monochrome === 'first';
  }
  return originality;
}
