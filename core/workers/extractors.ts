import type { ExtractorName } from '../api/index.ts';
import { messageOf, UserError } from '../errors.ts';
import { WorkerLost, type Pool, type Runtime } from './pool.ts';

/** Where a task that describes a picture runs. OpenCV's binding crashes when two threads use it. */
export function runtimeFor(extractor: ExtractorName): Runtime {
  return extractor === 'opencv' ? 'child_process' : 'worker_threads';
}

/** Throws unless photos can be described at all. */
export async function selfTest(pool: Pool, extractor: ExtractorName): Promise<void> {
  await pool.run('selfTest', extractor, { runtime: runtimeFor(extractor) }).catch((error: unknown) => {
    if (!(error instanceof WorkerLost)) throw error;
    throw new UserError(`No photo can be read with this installation: ${messageOf(error)}`, { cause: error });
  });
}
