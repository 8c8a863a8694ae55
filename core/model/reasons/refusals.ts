import { wordsIn, type ReasonIn } from './catalogue.ts';
import { checkWords, type CheckReason } from './checks.ts';
import { lossWords, type Loss } from './losses.ts';

/** Whom a fault is about: the refused file itself, the file that stays for it, or another. */
export interface Subject {
  stayer?: string;
  file?: string;
}

const about =
  (fault: string) =>
  ({ stayer, file }: Subject): string =>
    `${stayer ? `The file that stays for it, ${stayer},` : (file ?? 'It')} ${fault}`;

/** Why a file was not moved, put back or emptied. */
const REFUSALS = {
  missing: about('is no longer there'),
  offline: about('is on a drive that is offline'),
  'only-a-link': about('is only a link'),
  'not-a-file': about('is no longer a file'),
  placeholder: about('is a cloud placeholder'),
  changed: about('has changed since it was compared'),
  damaged: about('is damaged'),
  'same-file': about('is the same file under another name'),
  'removed-already': about('has been removed already'),
  unreadable: (fault: Subject & { cause: string }) => about(`can't be read. ${fault.cause}`)(fault),

  protected: 'It is in a protected folder',
  catalogued: ({ catalogue }: { catalogue: string }) => `The Lightroom catalogue ${catalogue} lists it`,
  'no-longer-marked': 'It is no longer marked for removal',
  'left-library': 'It has been moved, deleted or excluded since it was shown',
  'partner-stays': ({ partner }: { partner: string }) => `It belongs with ${partner}, which can't go`,
  'no-stayer': 'No file would stay for it',
  'stays-for': ({ dependant }: { dependant: string }) => `It is the file that stays for ${dependant}`,
  unconfirmed: ({ stayer }: { stayer: string }) => `It is not a confirmed copy of ${stayer}`,
  'holds-more': ({ losses, stayer }: { losses: Loss[]; stayer: string }) =>
    `It has ${lossWords(losses)}, which ${stayer} lacks`,
  conflict: ({ losses, stayer }: { losses: Loss[]; stayer: string }) =>
    `It has ${lossWords(losses)} that ${losses.length > 1 ? 'conflict' : 'conflicts'} with what ${stayer} has or is to get`,
  'bad-sidecar': about('is not an XMP sidecar that can take its tags'),

  'read-only': 'Its drive is read-only',
  'name-taken': ({ heldAt }: { heldAt?: string }) =>
    `Another file has taken its name${heldAt ? `. It stays at ${heldAt}` : ''}`,
  'changed-meanwhile': 'It changed while it was being moved',
  'bad-copy': 'Its copy on the other drive came out different',
  'companion-stays': ({ name, cause }: { name: string; cause: string }) =>
    `Its companion ${name} can't go with it. ${cause}`,
  'link-across-drives': ({ stayer }: { stayer: string }) => `No link can lead to ${stayer}, which is on another drive`,
  'cannot-link': ({ cause }: { cause: string }) => `No link can take its place. ${cause}`,
  failed: ({ action, cause }: { action: Action; cause: string }) => `It can't be ${action}. ${cause}`,

  'drive-away': ({ folder }: { folder: string }) => `The drive with ${folder} is offline, or another is in its place`,
  lost: 'It was deleted, or taken from its bin, outside Twinlens',
  'now-protected': 'It came from a folder that is now protected',
  'trash-failed': ({ cause }: { cause: string }) => `The trash did not take it. ${cause}`,
  'trash-ignored': 'The trash passed over it without saying why',
  'sidecar-changed': 'This sidecar has changed since the tags were merged into it, so it stays as it is',

  'not-copied': ({ why }: { why: CheckReason }) => `It can't be copied: ${checkWords(why)}`,
  'into-source': ({ directory }: { directory: string }) => `Its place, ${directory}, lies inside the source`,
  'disk-full': 'The disk that it was to be copied to is full',
  cancelled: 'The import was cancelled before it was copied',
  'only-copy': ({ source }: { source: string }) => `It may be the only copy: its source ${source} is not there`,
  'differs-from-source': ({ source }: { source: string }) => `It is no longer the same as its source ${source}`,
  'belongs-with': ({ name }: { name: string }) => `It belongs with ${name}, which stays`,
};

export type Action = 'moved' | 'put back' | 'emptied' | 'copied' | 'taken back';
export type RefusalReason = ReasonIn<typeof REFUSALS>;

export const LINK_WARNING =
  'Where the drive cannot make clones, a link is a hard link: one file under two names. Editing it in place changes ' +
  'it under both, and a program that saves a new file instead separates them again.';

export function refusalWords(reason: RefusalReason): string {
  return wordsIn(REFUSALS, reason);
}
