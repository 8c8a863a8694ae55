import type { Loss } from './reasons/index.ts';

const HOLDINGS = ['edits', 'video', 'audio', 'thumbnail', 'notes', 'date'] as const;

export type Holding = (typeof HOLDINGS)[number];

/** A file that belongs to a photo by its name: a sidecar, a voice memo, or a Live Photo's video. */
export interface Companion {
  /** Its path from the photo's directory. */
  name: string;
  /** A digest of each thing that it adds to its photo. */
  holds: Partial<Record<Holding, string>>;
}

/** Whether the first file has an extended attribute that the second lacks, both given as digests. */
export function attributeLosses(going: string[] = [], staying: string[] = []): Loss[] {
  return going.every((attribute) => staying.includes(attribute)) ? [] : [{ code: 'attributes' }];
}

/**
 * What the first photo's companions hold and the second's don't.
 * Pass `stayerIsDated` when the staying photo has a capture time of its own: a sidecar's date then adds nothing.
 */
export function companionLosses(going: Companion[], staying: Companion[], stayerIsDated = false): Loss[] {
  return HOLDINGS.filter(
    (holding) =>
      !(holding === 'date' && stayerIsDated) &&
      going.some(({ holds }) => holds[holding] && !staying.some((other) => other.holds[holding] === holds[holding])),
  ).map((holding) => ({ code: `sidecar-${holding}` }));
}
