import type { ReasonIn } from './catalogue.ts';
import { lossWords, type Loss } from './losses.ts';

/** Why a copy is not marked. */
export const OBSTACLES = {
  protected: 'it is in a protected folder',
  'maybe-protected': ({ folder }: { folder: string }) =>
    `it may have been in the protected folder ${folder}, which can't be found. Unprotect that folder if it is gone`,
  offline: 'it is offline',
  'belongs-with-raw': 'it belongs with the RAW file beside it',
  'belongs-with-jpeg': 'it belongs with the JPEG or HEIC beside it, which stays',
  catalogued: ({ catalogue }: { catalogue: string }) => `the Lightroom catalogue ${catalogue} lists it`,
  'hard-link': 'it is a hard link to the same file, so removing it frees no space',
  clone: 'it is a clone that a clean-up left, and takes no space',
  'stayer-leaving': 'the file that would stay is in the folder that is being cleared',
  'stayer-offline': 'the file that would stay is offline',
  'stayer-damaged': 'the file that would stay is damaged',
  'other-drive': 'it is on another drive, and may be a backup',
  'is-raw': 'it is a RAW file',
  differs: 'it differs from the file that stays',
  unconfirmed: 'the two files could not be compared in full',
  'clock-differs': 'its capture time differs, as after a clock was corrected',
  'cannot-tell': "Twinlens can't tell which came first",
  rotted: 'the two were one file, and one of them has been corrupted. Compare them to see which',
  'own-colours': 'it has a colour space that the file that stays lacks',
  'more-detail': 'it has more detail',
  'changed-since-marked': 'it has changed since you marked it',
  'stayer-changed': 'you marked it, but the photo that was to stay has changed or gone',
  'needs-scan': 'the next scan has yet to check it by the current rules',
  'holds-more': ({ losses }: { losses: Loss[] }) => `only this file has ${lossWords(losses)}`,
};

export type Obstacle = ReasonIn<typeof OBSTACLES>;

/** The obstacles that say that the user's own mark has lapsed. */
export const LAPSES: (Obstacle['code'] | undefined)[] = ['changed-since-marked', 'stayer-changed'];
