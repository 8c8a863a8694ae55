import { dirname, join } from 'node:path';
import { batches } from '../basics/batches.ts';
import { namesIn } from '../disk/lookup.ts';
import { isInside } from '../disk/paths.ts';
import { LIGHTROOM_REMARK } from '../model/merge.ts';
import { LINK_WARNING } from '../model/reasons/refusals.ts';
import type { CleanOptions, Plan, PlannedFile } from '../model/removal.ts';
import type { MarkedFile } from '../store/marked-files.ts';
import { BATCH_SIZE, type Context } from './context.ts';
import { emptiedBy, type Origin } from './emptied-folders.ts';
import { bytesFreed, isIdentical, mergedBy, Selection, type Approved } from './selection.ts';

const CAPTURE_ONE_CATALOGUE = /\.(cocatalog|cocatalogdb|cosessiondb)$/i;

/** What a clean-up would do now. It touches no file. */
export async function plan(
  context: Context,
  marked: MarkedFile[],
  options: CleanOptions,
): Promise<Omit<Plan, 'mergeable'>> {
  const selection = await Selection.of(context, marked, 'glance', options);
  const going: Approved[] = [];
  for (const batch of batches(selection.files, BATCH_SIZE)) {
    context.onProgress({ phase: 'checking', done: going.length + selection.refused.length, total: marked.length });
    going.push(...(await selection.approveAll(batch)));
  }
  const files = going.map(({ file, stayer, stats, companions }): PlannedFile => ({
    photoId: file.id,
    contentId: file.contentId,
    path: file.path,
    bytes: companions.reduce((sum, companion) => sum + bytesFreed(companion.stats), bytesFreed(stats)),
    stays: stayer.path,
    companions: companions.map(({ path }) => path),
    identical: isIdentical(file),
  }));
  const bytes = files.reduce((sum, file) => sum + file.bytes, 0);
  const unread = (files.length > 0 ? context.catalogues.unreadable() : []).map(
    (catalogue) => `The Lightroom catalogue ${catalogue} can't be read. ${missingIn('Lightroom')}`,
  );
  const warnings = [...unread, ...(await captureOneWarnings(going.map(({ file }) => file)))];
  if (going.some(({ isLinked }) => isLinked)) warnings.push(LINK_WARNING);
  const emptied = await emptiedBy(context, going.flatMap(placesFreedBy), options.from);
  const merged = going.flatMap(mergedBy);
  if (merged.length > 0) warnings.push(LIGHTROOM_REMARK);
  return {
    files,
    bytes,
    refused: selection.refused,
    warnings,
    emptiedFolders: emptied.map(({ path }) => path).sort(),
    ...(options.merge && { merged, conflicts: selection.merger.conflicts }),
  };
}

function placesFreedBy({ file, companions, isLinked }: Approved): Origin[] {
  return isLinked
    ? []
    : [file, ...companions].map(({ path }) => ({ path, folder: file.folder, folderId: file.folderId }));
}

function missingIn(program: string): string {
  return `${program} will show as missing any of these files that it uses. Protect their folder to leave them alone.`;
}

/** A catalogue sits beside its photos or above them; a session's is beside the folder that people add. */
async function captureOneWarnings(files: MarkedFile[]): Promise<string[]> {
  const filesUnder = new Map<string, number>();
  for (const { path, folder } of files) {
    for (let at = path; at !== dirname(at) && isInside(at, folder); at = dirname(at)) {
      filesUnder.set(dirname(at), (filesUnder.get(dirname(at)) ?? 0) + 1);
    }
  }
  const warnings: string[] = [];
  for (const [directory, count] of filesUnder) {
    for (const name of await namesIn(directory).catch(() => [])) {
      if (!CAPTURE_ONE_CATALOGUE.test(name) || name.startsWith('._')) continue;
      warnings.push(
        `${count === 1 ? '1 file is' : `${count} files are`} beside the Capture One catalogue ${join(directory, name)}. ` +
          missingIn('Capture One'),
      );
    }
  }
  return warnings;
}
