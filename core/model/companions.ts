import type { Loss } from './reasons/index.ts';
import { lostKinds, type TagDigests } from './tags.ts';

const HOLDINGS = ['edits', 'video', 'audio', 'thumbnail', 'notes', 'date'] as const;

export type Holding = (typeof HOLDINGS)[number];

/** A file that belongs to a photo by its name: a sidecar, a voice memo, or a Live Photo's video. */
export interface Companion {
  /** Its path from the photo's directory. */
  name: string;
  /** A digest of each thing that it adds to its photo. */
  holds: Partial<Record<Holding, string>>;
  /** Of an XMP sidecar or of Takeout's JSON. */
  tags?: TagDigests;
  /** Beside Takeout's date, it holds nothing but tags that can be carried. */
  isPortable?: boolean;
}

/** Whether the first file has an extended attribute that the second lacks, both given as digests. */
export function attributeLosses(going: string[] = [], staying: string[] = []): Loss[] {
  return going.every((attribute) => staying.includes(attribute)) ? [] : [{ code: 'attributes' }];
}

/** The tags of a photo's XMP sidecars, which count as its own. Few programs read them from anywhere else. */
export function tagsInSidecars(companions: Companion[]): TagDigests[] {
  return companions.flatMap(({ holds, tags }) => (holds.edits && tags) || []);
}

/**
 * What the first photo's companions hold and the second's don't.
 * Pass `stayerIsDated` when the staying photo has a capture time of its own: a sidecar's date then adds nothing.
 */
export function companionLosses(
  going: Companion[],
  staying: Companion[],
  stayerIsDated = false,
  stayersTags?: TagDigests,
): Loss[] {
  const held = tagsInSidecars(staying);
  const isDated = stayerIsDated || held.some((tags) => tags['capture-time']);
  const codes = HOLDINGS.filter((holding) => !(holding === 'date' && isDated)).flatMap((holding) =>
    going
      .filter(({ holds }) => holds[holding] && !staying.some((other) => other.holds[holding] === holds[holding]))
      .flatMap(({ isPortable, tags }) =>
        isPortable && holding !== 'date' ? lostKinds(tags, [stayersTags, ...held]) : (`sidecar-${holding}` as const),
      ),
  );
  return [...new Set(codes)].map((code) => ({ code }));
}
