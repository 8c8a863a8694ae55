import type { Metadata } from '../../model/picture.ts';
import type { Clocks } from '../measurements.ts';

const QUARTER_HOUR = 15 * 60_000;
const WHOLE_SECONDS = '2024-05-17T14:03:09'.length;

/** What the capture times say about two files. Equal or missing times prove nothing. */
export function compareClocks({ takenAt: first }: Metadata, { takenAt: second }: Metadata): Clocks {
  if (!first || !second) return 'unknown';
  // An export may drop the sub-seconds.
  const length = Math.min(first.length, second.length) > WHOLE_SECONDS ? undefined : WHOLE_SECONDS;
  const gap = Math.abs(Date.parse(`${first.slice(0, length)}Z`) - Date.parse(`${second.slice(0, length)}Z`));
  if (!gap) return 'unknown';
  return gap % QUARTER_HOUR ? 'apart' : 'shifted';
}
