// Reads a file once, for its hash and its picture. Only bytes that the library has never met are decoded.
import { EventEmitter, once } from 'node:events';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isOutOfMemory } from '../basics/unreadable.ts';
import { isAbsence } from '../disk/drives.ts';
import { asUnreadable, hashOf, readPhoto } from '../disk/reading.ts';
import { runtimeFor } from '../features/runtime.ts';
import { lstat, stateOf, type ListedFile } from '../folders/walker.ts';
import { looksLikePicture, sniff, unsupportedFormat } from '../imaging/formats.ts';
import { isVideo } from '../imaging/video-formats.ts';
import type { ExtractorName } from '../model/index.ts';
import type { SkipReason } from '../model/reasons/skips.ts';
import { isVideoName } from '../model/video.ts';
import type { ContentStore, Renewal } from '../store/contents.ts';
import { WorkerLost, type Pool } from '../workers/pool.ts';
import { isUntouched, sameSizeAndDate, type Arrival } from './identities.ts';
import { SCAN_TASKS, selfTest } from './self-test.ts';
import type { VideoExamination, Videos } from './videos.ts';

export type Examination =
  /** With what the library lacks of it, or has by an older rule. */
  | { kind: 'photo'; hash: string; description?: Renewal }
  /** Its bytes are no picture that can be shown. It is tried again when it changes. */
  | { kind: 'broken'; hash?: string; reason: SkipReason }
  /** Its bytes, or the memory to decode them, can't be had. It is tried again by every scan. */
  | { kind: 'unreadable'; hash?: string; reason: SkipReason }
  | VideoExamination
  | { kind: 'untouched' | 'no-picture' | 'unsettled' };

type Decoded = Extract<Examination, { kind: 'photo' | 'broken' | 'unreadable' }>;

/** The file bytes in memory at once. A larger file is read alone. */
const MEMORY_BUDGET = 192e6;
/** A smaller file is hashed in less time than it takes to hand it to the pool. */
const WORTH_A_TASK = 200e3;
const HEAD_BYTES = 1024;
/** While watching, a file is read once it has been left alone for this long... */
const QUIET_MILLISECONDS = 400;
/** ...and one that looks incomplete is taken for a stalled copy for this long. */
const PATIENCE_MILLISECONDS = 5000;

export class Examiner {
  readonly #contents: ContentStore;
  readonly #videos: Videos;
  readonly #pool: Pool;
  readonly #extractor: ExtractorName;
  readonly #waitForCopies: boolean;
  /** By hash, until they are stored, so that identical files are described once. */
  readonly #decoding = new Map<string, Promise<Decoded>>();
  readonly #memory = new EventEmitter().setMaxListeners(0);
  #heldBytes = 0;

  constructor(contents: ContentStore, videos: Videos, pool: Pool, extractor: ExtractorName, waitForCopies: boolean) {
    this.#contents = contents;
    this.#videos = videos;
    this.#pool = pool;
    this.#extractor = extractor;
    this.#waitForCopies = waitForCopies;
  }

  async examine({ entry, previous }: Arrival): Promise<Examination> {
    if (entry.problem) return { kind: 'unreadable', reason: entry.problem };
    if (previous && isUntouched(previous, entry)) return { kind: 'untouched' };
    let video = false;
    if (!looksLikePicture(basename(entry.path))) {
      const head = await readPhoto(entry.path, HEAD_BYTES).catch(() => undefined);
      video = head ? isVideo(entry.path, head) : isVideoName(entry.path);
      if (!video && (head ? !sniff(head) : !previous?.contentId)) {
        const name = unsupportedFormat(head ?? new Uint8Array(), entry.path);
        return name ? { kind: 'broken', reason: { code: 'unsupported-format', name } } : { kind: 'no-picture' };
      }
    }
    const mayBeGrowing = this.#waitForCopies && !(previous && sameSizeAndDate(previous, entry));
    if (mayBeGrowing && !(await isLeftAlone(entry))) return { kind: 'unsettled' };
    if (video) return this.#videos.examine(entry);
    const examination = await this.#withMemory(entry.size, () => this.#read(entry.path));
    const isYoung = Math.abs(Date.now() - entry.changedAt) < PATIENCE_MILLISECONDS;
    return mayBeGrowing && isYoung && !this.#isWhole(examination) ? { kind: 'unsettled' } : examination;
  }

  /** The library now answers for these bytes. */
  stored(hash: string): void {
    this.#decoding.delete(hash);
  }

  async #read(path: string): Promise<Examination> {
    let read;
    try {
      read = await readPhoto(path);
    } catch (error) {
      const { cause, reason } = asUnreadable(error);
      return isAbsence(cause) ? { kind: 'unsettled' } : { kind: 'unreadable', reason };
    }
    if (isVideo(path, read)) return this.#videos.examine({ path, size: read.length });
    const hashed = await this.#hash(read);
    if (hashed instanceof WorkerLost) return { kind: 'unreadable', reason: asUnreadable(hashed).reason };
    const { hash, bytes } = hashed;
    const known = this.#contents.byHash(hash);
    if (known && !known.outdated) return { kind: 'photo', hash };
    const decoded = this.#decoding.get(hash) ?? this.#decode(hash, bytes, known?.outdated === 'facts');
    this.#decoding.set(hash, decoded);
    return decoded;
  }

  async #hash(bytes: Uint8Array<ArrayBuffer>): Promise<{ hash: string; bytes: typeof bytes } | WorkerLost> {
    if (bytes.length < WORTH_A_TASK) return { hash: hashOf(bytes), bytes };
    return this.#unlessLost(
      this.#pool.run(SCAN_TASKS, 'hashPhoto', bytes, { transfer: [bytes.buffer], giveBack: true }),
    );
  }

  async #decode(hash: string, bytes: Uint8Array<ArrayBuffer>, onlyFacts: boolean): Promise<Decoded> {
    const options = { runtime: runtimeFor(this.#extractor), transfer: [bytes.buffer] };
    const result = await this.#unlessLost(
      onlyFacts
        ? this.#pool.run(SCAN_TASKS, 'factsOfPhoto', bytes, options)
        : this.#pool.run(SCAN_TASKS, 'describePhoto', { bytes, extractor: this.#extractor }, options),
    );
    if ('facts' in result) return { kind: 'photo', hash, description: result };
    const reason = result instanceof WorkerLost ? reasonForLosing(result) : result.reason;
    return { kind: reason.code === 'out-of-memory' ? 'unreadable' : 'broken', hash, reason };
  }

  #unlessLost<Result>(task: Promise<Result>): Promise<Result | WorkerLost> {
    return task.catch(async (error: unknown) => {
      if (!(error instanceof WorkerLost)) throw error;
      // A broken installation must fail the scan, and not have every photo listed as unreadable.
      await selfTest(this.#pool, this.#extractor);
      return error;
    });
  }

  #isWhole(examination: Examination): boolean {
    if (examination.kind !== 'photo') return examination.kind === 'video';
    return !(examination.description?.facts ?? this.#contents.byHash(examination.hash))?.damaged;
  }

  async #withMemory(bytes: number, work: () => Promise<Examination>): Promise<Examination> {
    while (this.#heldBytes > 0 && this.#heldBytes + bytes > MEMORY_BUDGET) await once(this.#memory, 'freed');
    this.#heldBytes += bytes;
    try {
      return await work();
    } finally {
      this.#heldBytes -= bytes;
      this.#memory.emit('freed');
    }
  }
}

function reasonForLosing({ message }: WorkerLost): SkipReason {
  return isOutOfMemory(message) ? { code: 'out-of-memory' } : { code: 'decoder-failed', detail: message };
}

async function isLeftAlone(entry: ListedFile): Promise<boolean> {
  // A network drive's clock may be ahead of ours.
  const age = Math.abs(Date.now() - entry.changedAt);
  if (age < QUIET_MILLISECONDS) await sleep(QUIET_MILLISECONDS - age);
  const now = await lstat(entry.path).then(stateOf, () => undefined);
  return now !== undefined && sameSizeAndDate(entry, now) && now.changedAt === entry.changedAt;
}
