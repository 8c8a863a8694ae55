// A copy gets its name only when it is whole and verified, so after a crash it is either there or not.
import fs from 'node:fs/promises';
import { dirname } from 'node:path';
import { look } from '../../disk/lookup.ts';
import { partialCopyOf, releaseClaim } from '../../disk/move.ts';
import { onDisk } from '../../disk/paths.ts';
import type { Copy, ImportJournal, Outcomes } from '../../store/imports.ts';

/** Finishes the records of an import, or of its undoing, that was cut short. */
export async function recoverImports(journal: ImportJournal): Promise<void> {
  const unsettled = journal.unsettled();
  if (unsettled.length === 0) return;
  const outcomes: Outcomes = { there: [], gone: [], foreign: [] };
  for (const copy of unsettled) {
    // One that can't be found out stays announced, for the next time.
    const outcome = await outcomeOf(copy).catch(() => undefined);
    if (outcome) outcomes[outcome].push(copy);
  }
  await removeEmptyFolders(outcomes.gone);
  journal.record(outcomes);
}

/** Clears what an unfinished copy left, and says what is at its path. */
export async function outcomeOf(copy: Copy): Promise<keyof Outcomes | undefined> {
  const partial = partialCopyOf(copy.source, copy.path);
  if (await look(partial)) {
    if (copy.bytes > 0) await releaseClaim(copy.path);
    await fs.unlink(onDisk(partial));
  }
  const stats = await look(copy.path);
  if (stats) return stats.isFile() && stats.size === copy.bytes ? 'there' : 'foreign';
  return (await isDriveThere(copy)) ? 'gone' : undefined;
}

/** Whether the folder that the import found is still there. */
export async function isDriveThere(copy: Copy): Promise<boolean> {
  return Boolean(await look(dirname(foldersMadeFor(copy).at(-1) ?? copy.path)));
}

/** Innermost first. */
export function foldersMadeFor({ path, folders }: Pick<Copy, 'path' | 'folders'>): string[] {
  return folders === 0 ? [] : [dirname(path), ...foldersMadeFor({ path: dirname(path), folders: folders - 1 })];
}

export async function removeEmptyFolders(copies: Copy[]): Promise<void> {
  const folders = [...new Set(copies.flatMap(foldersMadeFor))].sort((a, b) => b.length - a.length);
  for (const folder of folders) await fs.rmdir(onDisk(folder)).catch(() => undefined);
}
