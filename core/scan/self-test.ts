import { messageOf, UserError } from '../basics/errors.ts';
import { runtimeFor } from '../features/runtime.ts';
import type { ExtractorName } from '../model/index.ts';
import { moduleBeside, WorkerLost, type Pool } from '../workers/pool.ts';

export const SCAN_TASKS = moduleBeside<typeof import('./tasks.ts')>(import.meta.url, 'tasks');

/** Throws unless photos can be described at all. */
export async function selfTest(pool: Pool, extractor: ExtractorName): Promise<void> {
  await pool.run(SCAN_TASKS, 'selfTest', extractor, { runtime: runtimeFor(extractor) }).catch((error: unknown) => {
    if (!(error instanceof WorkerLost)) throw error;
    throw new UserError(`No photo can be read with this installation: ${messageOf(error)}`, { cause: error });
  });
}
