// Apart from the other tasks, so that a folder of videos loads no picture decoder.
import { readVideoFacts } from '../imaging/video.ts';
import type { Facts } from '../model/picture.ts';

export function describeVideo({ path, size }: { path: string; size: number }): Promise<Facts> {
  return readVideoFacts(path, size);
}
