import { isHeld, STATUSES, type CheckSummary, type Overlap } from '../archive.ts';
import { wordsIn, type ReasonIn } from './catalogue.ts';
import { OBSTACLES, type Obstacle } from './obstacles.ts';

/** Why a checked file has its status. */
const CHECK_REASONS = {
  'same-bytes': 'the archive has the same bytes',
  'lesser-copy': 'the archive has this picture, and all that this file holds',
  'adds-nothing': 'the archive has its photo, and all that this file adds to it',
  'not-markable': ({ obstacle }: { obstacle: Obstacle }) => wordsIn(OBSTACLES, obstacle),
  'another-edit': 'the archive has another edit of this capture',
  absent: 'the archive has nothing of it',
  'absent-with-owner': ({ owner }: { owner: string }) => `it belongs to ${owner}, and the archive lacks it`,
  'out-of-reach': ({ path }: { path: string }) => `its copy ${path} is offline, missing or changed`,
  'cannot-read': ({ cause }: { cause: string }) => `it can't be read. ${cause}`,
  'cannot-list': ({ cause }: { cause: string }) => `this folder can't be read. ${cause}`,
  'in-cloud': 'it is stored in the cloud and not on this computer',
  link: 'it is a link that leads out of the checked folder, and was not followed',
  'not-a-file': 'it is not an ordinary file',
};

export type CheckReason = ReasonIn<typeof CHECK_REASONS>;

export function checkWords(reason: CheckReason): string {
  return wordsIn(CHECK_REASONS, reason);
}

const number = (value: number): string => value.toLocaleString('en');
const are = (count: number): string => (count === 1 ? 'is' : 'are');

/** The answer of a check, in one sentence. `name` is what to call its folder. */
export function checkAnswer({ counts, safe }: CheckSummary, name: string): string {
  const sum = (statuses: readonly (keyof typeof counts)[]): number => statuses.reduce((n, s) => n + counts[s], 0);
  const total = sum(STATUSES);
  if (total === 0) return `There are no files in ${name}.`;
  const all = total === 1 ? 'its one file is' : `all ${number(total)} files are`;
  if (safe) return `${name} is safe to erase: ${all} in your archive.`;
  const lacking = sum(STATUSES.filter((status) => status !== 'unreadable' && !isHeld({ status })));
  const faults = [
    lacking > 0 && `${number(lacking)} ${are(lacking)} not fully in your archive`,
    counts.unreadable > 0 && `${number(counts.unreadable)} could not be read`,
  ];
  const files = total === 1 ? '1 file' : `${number(total)} files`;
  return `Don't erase ${name} yet: of ${files}, ${faults.filter(Boolean).join(' and ')}.`;
}

/** "all 1,204 files are in Archive". `name` is what to call the folder that holds them. */
export function overlapWords({ files, covered, others }: Overlap, name: string): string {
  // "All files" would promise too much of a folder that has some of other kinds.
  const [one, many] = others > 0 ? ['photo or video', 'photos and videos'] : ['file', 'files'];
  const share = covered < files ? `${number(covered)} of` : 'all';
  const held = files === 1 ? `its one ${one} is` : `${share} ${number(files)} ${many} ${are(covered)}`;
  const rest = others === 1 ? '; 1 other file was not compared' : `; ${number(others)} other files were not compared`;
  return `${held} in ${name}${others > 0 ? rest : ''}`;
}
