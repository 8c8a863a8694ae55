import type { ExtractorName } from '../model/index.ts';
import type { Runtime } from '../workers/pool.ts';

/** Where a task that describes a picture runs. OpenCV's binding crashes when two threads use it. */
export function runtimeFor(extractor: ExtractorName): Runtime {
  return extractor === 'opencv' ? 'child_process' : 'worker_threads';
}
