// Which file of a version stays for the others.
import { isInside } from '../disk/paths.ts';
import type { KeeperRule, Settings } from '../model/index.ts';
import { FROM_CAMERA, METADATA, NAME_AND_AGE, WHOLE } from './quality.ts';
import { through, type Criterion } from './ranking.ts';
import type { GroupedFile, Version, Picture } from './types.ts';
import type { Verdicts } from './verdicts.ts';

export type GroupingSettings = Pick<Settings, 'keeperRules' | 'preferredFolders' | 'markAcrossDrives' | 'similarShots'>;

const pictureOf = ({ picture }: GroupedFile): Picture => picture;

export function fileOrder({ best }: Version, verdicts: Verdicts, settings: GroupingSettings): Criterion<GroupedFile>[] {
  const isUnbeaten = ({ picture }: GroupedFile): boolean =>
    picture === best || verdicts.between(best, picture)?.lesser !== 'second';
  const isAsOriginal = ({ picture }: GroupedFile): boolean => {
    if (picture === best) return true;
    const verdict = verdicts.between(best, picture);
    return best.facts.format !== 'raw' && verdict?.lesser === 'either' && !verdict.origin;
  };
  const folderPlace = ({ path }: GroupedFile): number => {
    const place = settings.preferredFolders.findIndex((folder) => isInside(path, folder));
    return place < 0 ? settings.preferredFolders.length : place;
  };
  const rules: Record<KeeperRule, Criterion<GroupedFile>[]> = {
    oldest: [['oldest', ({ modifiedAt }) => -modifiedAt]],
    newest: [['newest', ({ modifiedAt }) => modifiedAt]],
    folder: [['preferred-folder', (file) => -folderPlace(file)]],
    quality: [
      ['best-quality', isUnbeaten],
      ['likeliest-original', isAsOriginal],
      ...through(pictureOf, [FROM_CAMERA, METADATA]),
      ['has-edits-or-video', (file) => holdings(file).some((held) => held === 'edits' || held === 'video')],
      ['has-sidecar', (file) => new Set(holdings(file)).size],
      ['has-attributes', ({ attributes = [] }) => attributes.length],
    ],
  };
  return [
    ['outside-folder', ({ leaving }) => !leaving],
    ['your-keeper', ({ choices }) => choices['keeper-duplicates']?.id ?? 0],
    ...through(pictureOf, [WHOLE]),
    ['not-a-clone', ({ isClone }) => !isClone],
    ...[...new Set<KeeperRule>([...settings.keeperRules, 'quality'])].flatMap((rule) => rules[rule]),
    ['protected-folder', (file) => file.protected],
    ['in-catalogue', ({ catalogue }) => catalogue !== undefined],
    [
      'beside-raw',
      ({ besideRaw, staysWithPartner }) => Number(besideRaw) + Number(besideRaw && staysWithPartner === true),
    ],
    ['beside-jpeg', ({ besideRaw, partners }) => !besideRaw && Boolean(partners?.length)],
    ...NAME_AND_AGE,
  ];
}

function holdings({ companions }: GroupedFile): string[] {
  return companions.flatMap(({ holds }) => Object.keys(holds));
}
