// An import goes batch by batch: write the journal, copy, sync, and record which copies are there.
import { dirname } from 'node:path';
import { batches } from '../../basics/batches.ts';
import { hasCode, look, makeFolder, syncDirectory } from '../../disk/lookup.ts';
import { copyVerified } from '../../disk/move.ts';
import { refusalOf, Refused } from '../../disk/refusals.ts';
import type { ArchiveProgress, Imported } from '../../model/archive.ts';
import type { Copy, ImportJournal, RecordedCopy } from '../../store/imports.ts';
import { BATCH_SIZE } from '../context.ts';
import type { ImportPlan, Route } from './plan.ts';
import { foldersMadeFor, isDriveThere, removeEmptyFolders } from './recovery.ts';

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
  const refused = [...plan.refused];
  const copies: Copy[] = [];
  let importId: number | undefined;
  let stopped: Imported['stopped'] = null;
  let done = 0;

  /** Says whether the copy is there. After a full disk or a cancellation, nothing more is tried. */
  async function attempt(copy: Copy): Promise<boolean> {
    const onCopied = (bytes: number): void => onProgress({ phase: 'copying', done: done + bytes, total });
    try {
      if (!stopped) return await copyOne(copy, signal, onCopied).then(() => true);
    } catch (error) {
      if (signal.aborted) stopped = 'cancelled';
      else if (hasCode(error, 'ENOSPC', 'EDQUOT')) stopped = 'disk-full';
      else refused.push(refusalOf(copy.source, error, 'copied'));
    } finally {
      done += copy.bytes;
    }
    if (stopped) refused.push(refusalOf(copy.source, new Refused({ code: stopped }), 'copied'));
    return false;
  }

  for (const batch of batches(plan.copies, BATCH_SIZE)) {
    if (stopped) {
      for (const copy of batch) await attempt(copy);
      continue;
    }
    importId ??= journal.start(from, into);
    const [there, foreign]: RecordedCopy[][] = [[], []];
    for (const copy of journal.announce(importId, batch)) ((await attempt(copy)) ? there : foreign).push(copy);
    const parents = there.flatMap((copy) => [copy.path, ...foldersMadeFor(copy)].map((path) => dirname(path)));
    for (const directory of new Set(parents)) await syncDirectory(directory);
    await removeEmptyFolders(foreign);
    journal.record({ there, foreign });
    copies.push(...there);
  }
  return { ...resultOf({ copies, refused }), importId: (copies.length > 0 && importId) || null, stopped };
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
