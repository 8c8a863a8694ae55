import { inChunks, type Pace } from '../basics/pace.ts';
import type { ContentStore } from '../store/contents.ts';

/** Drops the descriptions that nothing needs. Only with the scan lock: a scan may be about to use one. */
export async function prune(contents: ContentStore, pace: Pace): Promise<void> {
  await inChunks(contents.unused(), pace, (ids) => contents.prune(ids));
}
