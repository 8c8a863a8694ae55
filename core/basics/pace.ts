import { setImmediate } from 'node:timers/promises';
import { batches } from './batches.ts';

/** Awaited in a long loop, it lets the window's queries through, and throws when the work is called off. */
export type Pace = () => Promise<void> | undefined;

const SLICE_MILLISECONDS = 15;
const CHUNK = 200;

export function pacer(signal?: AbortSignal): Pace {
  let due = 0;
  return () => {
    signal?.throwIfAborted();
    if (performance.now() < due) return undefined;
    return setImmediate().then(() => void (due = performance.now() + SLICE_MILLISECONDS));
  };
}

export async function inChunks<Item>(items: Item[], pace: Pace, handle: (chunk: Item[]) => void): Promise<void> {
  for (const chunk of batches(items, CHUNK)) {
    await pace();
    handle(chunk);
  }
}
