// What stands between a file and its mark.
import type { Obstacle } from '../model/reasons/index.ts';
import { isSecondLesser } from '../model/verdict.ts';
import type { GroupingSettings } from './file-order.ts';
import { losses } from './losses.ts';
import type { GroupedFile, Picture } from './types.ts';
import type { Verdicts } from './verdicts.ts';

/** Why `file` can't be marked in favour of `stayer`. */
export function obstacleTo(
  file: GroupedFile,
  stayer: GroupedFile,
  verdicts: Verdicts,
  settings: GroupingSettings,
): Obstacle | undefined {
  if (file.missingFolder) return { code: 'maybe-protected', folder: file.missingFolder };
  if (file.protected) return { code: 'protected' };
  if (file.offline) return { code: 'offline' };
  if (file.catalogue) return { code: 'catalogued', catalogue: file.catalogue };
  if (file.staysWithPartner ?? file.besideRaw)
    return { code: file.besideRaw ? 'belongs-with-raw' : 'belongs-with-jpeg' };
  if (file.links > 1 && file.device === stayer.device && file.inode === stayer.inode) return { code: 'hard-link' };
  if (file.isClone && file.picture === stayer.picture) return { code: 'clone' };
  const lost = losses(file, stayer);
  return (
    absenceOf(stayer, file, settings) ??
    ([file, stayer].some(isOutdated) ? { code: 'needs-scan' } : undefined) ??
    (file.picture === stayer.picture ? undefined : doubtAbout(file.picture, stayer.picture, verdicts)) ??
    (lost.length > 0 ? { code: 'holds-more', losses: lost } : undefined)
  );
}

/** Why `stayer` doesn't count for `file`, whatever they hold. */
export function absenceOf(stayer: GroupedFile, file: GroupedFile, settings: GroupingSettings): Obstacle | undefined {
  if (stayer.leaving) return { code: 'stayer-leaving' };
  if (stayer.offline) return { code: 'stayer-offline' };
  if (stayer.picture.facts.damaged) return { code: 'stayer-damaged' };
  if (stayer.device !== file.device && !settings.markAcrossDrives) return { code: 'other-drive' };
}

function isOutdated({ outdated, picture }: GroupedFile): boolean {
  return Boolean(outdated || picture.facts.outdated);
}

/** Why one picture may be more than a lesser copy of the other. */
function doubtAbout(going: Picture, stayer: Picture, verdicts: Verdicts): Obstacle | undefined {
  if (going.facts.format === 'raw') return { code: 'is-raw' };
  const verdict = verdicts.between(stayer, going);
  if (verdict && verdict.relation !== 'copy') return { code: 'differs' };
  if (!verdict?.confirmed) return { code: 'unconfirmed' };
  if (verdict.clockShifted) return { code: 'clock-differs' };
  if (verdict.rule === 'rotted') return { code: 'rotted' };
  if (!isSecondLesser(verdict)) return { code: verdict.lesser ? 'more-detail' : 'cannot-tell' };
  const { colourSpace } = going.facts;
  if (colourSpace && colourSpace !== stayer.facts.colourSpace) return { code: 'own-colours' };
}
