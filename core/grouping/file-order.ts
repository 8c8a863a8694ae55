// Which file of a look stays for the others.
import type { KeeperRule, Settings } from '../api/index.ts';
import { isInside } from '../folders/paths.ts';
import type { Evidence } from './evidence.ts';
import { FROM_CAMERA, METADATA, NAME_AND_AGE, WHOLE } from './quality.ts';
import { through, type Criterion } from './ranking.ts';
import type { Candidate, Look, Picture } from './types.ts';

export type GroupingSettings = Pick<Settings, 'keeperRules' | 'preferredFolders' | 'markAcrossDrives'>;

const pictureOf = ({ picture }: Candidate): Picture => picture;

export function fileOrder({ best }: Look, evidence: Evidence, settings: GroupingSettings): Criterion<Candidate>[] {
  const isAsFine = ({ picture }: Candidate): boolean => {
    if (picture === best) return true;
    const verdict = evidence.compare(best, picture);
    return best.facts.format !== 'raw' && verdict?.confirmed === true && !verdict.finer;
  };
  const folderPlace = ({ path }: Candidate): number => {
    const place = settings.preferredFolders.findIndex((folder) => isInside(path, folder));
    return place < 0 ? settings.preferredFolders.length : place;
  };
  const rules: Record<KeeperRule, Criterion<Candidate>[]> = {
    oldest: [['the oldest file', ({ modifiedAt }) => -modifiedAt]],
    newest: [['the newest file', ({ modifiedAt }) => modifiedAt]],
    folder: [['in a preferred folder', (file) => -folderPlace(file)]],
    quality: [
      ['the best quality', isAsFine],
      ...through(pictureOf, [FROM_CAMERA, METADATA]),
      [
        'has edits or a Live video beside it',
        (file) => holdings(file).some((held) => held === 'edits' || held === 'video'),
      ],
      ['has a sidecar', (file) => new Set(holdings(file)).size],
    ],
  };
  return [
    ['your keeper', ({ choices }) => choices.duplicates?.sequence ?? 0],
    ...through(pictureOf, [WHOLE]),
    ...[...new Set<KeeperRule>([...settings.keeperRules, 'quality'])].flatMap((rule) => rules[rule]),
    ['in a protected folder', (file) => file.protected],
    ['beside its RAW file', ({ besideRaw }) => besideRaw],
    ...NAME_AND_AGE,
  ];
}

function holdings({ companions }: Candidate): string[] {
  return companions.flatMap(({ holds }) => Object.keys(holds));
}
