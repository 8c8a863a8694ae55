import { dirname, join } from 'node:path';
import { batches } from '../basics/batches.ts';
import { namesIn } from '../disk/lookup.ts';
import { isInside } from '../disk/paths.ts';
import type { Plan, PlannedFile } from '../model/removal.ts';
import type { MarkedFile } from '../store/marked-files.ts';
import { BATCH_SIZE, type Context } from './context.ts';
import { bytesFreed, Selection, type Approved } from './selection.ts';

const CATALOGUES: [program: string, name: RegExp][] = [
  ['Lightroom', /\.lrcat$/i],
  ['Capture One', /\.(cocatalog|cocatalogdb|cosessiondb)$/i],
];

/** What a clean-up would do now. It touches no file. */
export async function plan(context: Context, ids: number[]): Promise<Plan> {
  const selection = await Selection.of(context, ids, 'glance');
  const going: Approved[] = [];
  for (const batch of batches(selection.files, BATCH_SIZE)) going.push(...(await selection.approveAll(batch)));
  const files = going.map(({ file, stayer, stats, companions }): PlannedFile => ({
    photoId: file.id,
    contentId: file.contentId,
    path: file.path,
    bytes: companions.reduce((sum, companion) => sum + bytesFreed(companion.stats), bytesFreed(stats)),
    stays: stayer.path,
    companions: companions.map(({ path }) => path),
  }));
  const bytes = files.reduce((sum, file) => sum + file.bytes, 0);
  return { files, bytes, refused: selection.refused, warnings: await catalogueWarnings(going.map(({ file }) => file)) };
}

/** A catalogue sits beside its photos or above them; a Capture One session's is beside the folder that people add. */
async function catalogueWarnings(files: MarkedFile[]): Promise<string[]> {
  const filesUnder = new Map<string, number>();
  for (const { path, folder } of files) {
    for (let at = path; at !== dirname(at) && isInside(at, folder); at = dirname(at)) {
      filesUnder.set(dirname(at), (filesUnder.get(dirname(at)) ?? 0) + 1);
    }
  }
  const warnings: string[] = [];
  for (const [directory, count] of filesUnder) {
    for (const name of await namesIn(directory).catch(() => [])) {
      const program = CATALOGUES.find(([, pattern]) => pattern.test(name))?.[0];
      if (!program || name.startsWith('._')) continue;
      warnings.push(
        `${count === 1 ? '1 file is' : `${count} files are`} beside the ${program} catalogue ${join(directory, name)}. ` +
          `${program} will show as missing any that it uses. Protect the folder to leave them alone.`,
      );
    }
  }
  return warnings;
}
