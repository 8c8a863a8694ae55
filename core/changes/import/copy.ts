// An import goes batch by batch: write the journal, copy, sync, and record which copies are there.
import { dirname } from 'node:path';
import { batches } from '../../basics/batches.ts';
import { hasCode, look, makeFolder, syncDirectory } from '../../disk/lookup.ts';
import { copyVerified } from '../../disk/move.ts';
import { refusalOf, Refused } from '../../disk/refusals.ts';
import type { ArchiveProgress, Imported } from '../../model/archive.ts';
import type { Copy, ImportJournal, Outcomes } from '../../store/imports.ts';
import { BATCH_SIZE } from '../context.ts';
import type { ImportPlan, Route } from './plan.ts';
import { foldersMadeFor, isDriveThere, outcomeOf, removeEmptyFolders } from './recovery.ts';

export interface CopyOptions extends Route {
  signal: AbortSignal;
  onProgress(progress: ArchiveProgress): void;
}

export function resultOf({ copies, refused }: ImportPlan): Imported {
  const copied = copies.map(({ source, path }) => ({ from: source, to: path }));
  return { importId: null, copied, bytes: copies.reduce((sum, { bytes }) => sum + bytes, 0), refused, stopped: null };
}

export async function copyIn(journal: ImportJournal, plan: ImportPlan, options: CopyOptions): Promise<Imported> {
  const { from, into, signal, onProgress } = options;
  const total = resultOf(plan).bytes;
  const copied = new Set<string>();
  const failures = new Map<string, unknown>();
  let importId: number | undefined;
  let stopped: Imported['stopped'] = null;
  let done = 0;

  for (const batch of batches(plan.copies, BATCH_SIZE)) {
    if (stopped) break;
    importId ??= journal.start(from, into);
    const outcomes: Outcomes = { there: [], gone: [], foreign: [] };
    for (const copy of journal.announce(importId, batch)) {
      const onCopied = (bytes: number): void => onProgress({ phase: 'copying', done: done + bytes, total });
      try {
        if (!stopped) await copyOne(copy, signal, onCopied);
        outcomes[stopped ? 'foreign' : 'there'].push(copy);
      } catch (error) {
        if (signal.aborted) stopped = 'cancelled';
        else if (hasCode(error, 'ENOSPC', 'EDQUOT')) stopped = 'disk-full';
        else failures.set(copy.path, error);
        // The system may have failed after the copy got its name.
        const outcome = error instanceof Refused ? 'foreign' : await outcomeOf(copy).catch(() => undefined);
        if (outcome) outcomes[outcome].push(copy);
      }
      done += copy.bytes;
    }
    const made = outcomes.there.flatMap((copy) => [copy.path, ...foldersMadeFor(copy)]);
    for (const directory of new Set(made.map((path) => dirname(path)))) await syncDirectory(directory);
    await removeEmptyFolders([...outcomes.gone, ...outcomes.foreign]);
    journal.record(outcomes);
    for (const { path } of outcomes.there) copied.add(path);
  }

  const copies = plan.copies.filter(({ path }) => copied.has(path));
  const stop = stopped && new Refused({ code: stopped });
  const refused = plan.copies
    .filter(({ path }) => !copied.has(path))
    .map(({ source, path }) => refusalOf(source, failures.get(path) ?? stop, 'copied'));
  return {
    ...resultOf({ copies, refused: [...plan.refused, ...refused] }),
    importId: (copies.length > 0 && importId) || null,
    stopped,
  };
}

async function copyOne(copy: Copy, signal: AbortSignal, onCopied: (bytes: number) => void): Promise<void> {
  signal.throwIfAborted();
  const stats = await look(copy.source);
  if (!stats) throw new Refused({ code: 'missing' });
  if (!stats.isFile() || stats.size !== copy.bytes) throw new Refused({ code: 'changed' });
  // Making the folders of a drive that has been pulled out would put the copy on another.
  if (!(await isDriveThere(copy))) throw new Refused({ code: 'drive-away', folder: dirname(copy.path) });
  await makeFolder(dirname(copy.path));
  await copyVerified(copy.source, copy.path, stats, { signal, onCopied });
}
