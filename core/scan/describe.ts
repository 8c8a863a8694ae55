// The second stage: reads the files that are not as the library has them, and records what they hold.
import { pMapIterable } from 'p-map';
import type { Pace } from '../basics/pace.ts';
import { looksLikePicture } from '../imaging/formats.ts';
import type { Control } from './control.ts';
import type { Examiner } from './examiner.ts';
import type { Arrival } from './identities.ts';
import type { Examined, Recorder } from './recorder.ts';

export interface Describing extends Control {
  examiner: Examiner;
  recorder: Recorder;
  workers: number;
  pace: Pace;
  /** After each batch, with the number of its new contents. */
  onStored(described: number): void;
  /** Where someone is watching: shows the groups of what has been read so far. */
  showGroups?(): Promise<void>;
}

/** How far reading may run ahead of a slow file. Results are stored in order, and each takes about 30 KB. */
const MAX_RESULTS_WAITING = 512;
/** For each worker a file in work, one ready and one being read: the window's tasks wait behind no more. */
const FILES_PER_WORKER = 3;
const BATCH = { files: 200, milliseconds: 250 };
const SHOW_GROUPS_MILLISECONDS = { first: 700, later: 3000 };
/** Enough to fill the first screens. The rest keep their order, in which the shots of a scene lie together. */
const LIKELY_TWINS_FIRST = 40;

export async function describeFiles(arrivals: Arrival[], describing: Describing): Promise<void> {
  const { examiner, recorder, workers, pace, signal, onProgress, onStored, showGroups } = describing;
  const results = pMapIterable(
    showGroups ? likelyTwinsFirst(arrivals) : arrivals,
    async (arrival): Promise<Examined> => ({ ...arrival, examination: await examiner.examine(arrival) }),
    { concurrency: FILES_PER_WORKER * workers, backpressure: MAX_RESULTS_WAITING },
  );
  const batch: Examined[] = [];
  let [done, storeAt, showAt] = [0, 0, performance.now() + SHOW_GROUPS_MILLISECONDS.first];
  for await (const result of results) {
    batch.push(result);
    onProgress?.(++done, arrivals.length);
    const isLast = done === arrivals.length || signal?.aborted;
    const isShown = showGroups && !isLast && performance.now() >= showAt;
    if (isLast || isShown || batch.length >= BATCH.files || performance.now() >= storeAt) {
      onStored(recorder.record(batch));
      for (const { examination } of batch.splice(0)) {
        if ('hash' in examination && examination.hash) examiner.stored(examination.hash);
      }
      storeAt = performance.now() + BATCH.milliseconds;
    }
    await pace();
    if (isShown) {
      await showGroups();
      showAt = performance.now() + SHOW_GROUPS_MILLISECONDS.later;
    }
  }
}

/** Two new photos of exactly one size are nearly always identical, and make a group without any comparing. */
function likelyTwinsFirst(arrivals: Arrival[]): Arrival[] {
  const bySize = new Map<number, Arrival>();
  const first = new Set<Arrival>();
  for (const arrival of arrivals) {
    if (arrival.previous || !looksLikePicture(arrival.entry.path)) continue;
    const twin = bySize.get(arrival.entry.size);
    if (!twin) bySize.set(arrival.entry.size, arrival);
    else if (first.add(twin).add(arrival).size >= LIKELY_TWINS_FIRST) break;
  }
  return [...first, ...arrivals.filter((arrival) => !first.has(arrival))];
}
