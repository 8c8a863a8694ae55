// A video is only ever identical to another, so it is read in full only when another has its size.
import type { Stats } from 'node:fs';
import { isAbsence } from '../disk/drives.ts';
import { look } from '../disk/lookup.ts';
import { asUnreadable, hashFile, readPhoto } from '../disk/reading.ts';
import type { Facts } from '../model/picture.ts';
import type { SkipReason } from '../model/reasons/skips.ts';
import type { Database } from '../store/database.ts';
import { unreadHash, VideoStore, type UnreadVideo } from '../store/videos.ts';
import { moduleBeside, type Pool } from '../workers/pool.ts';

const TASKS = moduleBeside<typeof import('./video-tasks.ts')>(import.meta.url, 'video-tasks');

export type VideoExamination =
  { kind: 'video'; hash: string; facts: Facts } | { kind: 'unreadable'; reason: SkipReason } | { kind: 'unsettled' };

export class Videos {
  readonly #store: VideoStore;
  readonly #pool: Pool;
  readonly #signal?: AbortSignal;

  constructor(db: Database, pool: Pool, signal?: AbortSignal) {
    this.#store = new VideoStore(db);
    this.#pool = pool;
    this.#signal = signal;
  }

  factsOf(file: { path: string; size: number }): Promise<Facts> {
    return this.#pool.run(TASKS, 'describeVideo', { path: file.path, size: file.size });
  }

  /** One that may be a known video under a new name is hashed at once, so that it keeps the user's decisions. */
  async examine(file: { path: string; size: number }): Promise<VideoExamination> {
    try {
      await readPhoto(file.path, 1); // It says why a file can't be read, and leaves one in the cloud where it is.
      const facts = await this.factsOf(file);
      const hash = this.#store.hasHashedOfSize(file.size) ? await hashFile(file.path, this.#signal) : unreadHash();
      return { kind: 'video', hash, facts };
    } catch (error) {
      if (this.#signal?.aborted) throw error;
      if (isAbsence((error as Error).cause ?? error)) return { kind: 'unsettled' };
      return { kind: 'unreadable', reason: asUnreadable(error).reason };
    }
  }

  /** Hashes the videos that have come to share a size, and says whether there were any. */
  async hashRivals(onProgress: (done: number, total: number) => void): Promise<boolean> {
    const videos = this.#store.toHash();
    for (const [done, video] of videos.entries()) {
      onProgress(done, videos.length);
      // One that fails, or has changed, stays apart from all others until the next scan tries again.
      const hash = await hashFile(video.path, this.#signal).catch(() => undefined);
      this.#signal?.throwIfAborted();
      const stats = await look(video.path).catch(() => undefined);
      if (hash && isAsRecorded(video, stats)) this.#store.setHash(video.contentId, hash);
    }
    return videos.length > 0;
  }
}

function isAsRecorded({ size, modifiedAt }: UnreadVideo, stats: Stats | undefined): boolean {
  return stats?.size === size && Math.abs(stats.mtimeMs - modifiedAt) < 1;
}
