import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { jpeg, scene } from '../support/pictures.ts';
import { czkawka, median, report, twinlens } from './timing.ts';
import { photosIn } from './versions.ts';

/** `scan` and `groups` into a new library. */
export function firstScan(work: string, folders: string[], workers?: number) {
  const directory = mkdtempSync(join(work, 'scan-'));
  const library = join(directory, 'library.db');
  // Into the system's cache, or the first of the runs that are compared would pay for the disk.
  for (const path of folders.flatMap(photosIn)) readFileSync(path);
  if (workers) twinlens(library, 'settings', '--processor-share', String(workers / availableParallelism()));
  const { seconds, megabytes, result } = twinlens(library, 'scan', ...folders);
  const measured = {
    seconds: seconds + twinlens(library, 'groups').seconds,
    megabytes,
    kilobytesEach: statSync(library).size / result.described / 1000,
  };
  rmSync(directory, { recursive: true });
  return measured;
}

export async function benchScan(
  work: string,
  folder: string,
  options: { runs: number; czkawka?: boolean; workers?: boolean },
) {
  const runs = [];
  for (let run = 0; run < options.runs; run++) {
    runs.push({
      ...firstScan(work, [folder]),
      peer: options.czkawka ? await czkawka(folder) : NaN,
      alone: options.workers ? firstScan(work, [folder], 1).seconds : NaN,
    });
  }
  const typical = (key) => median(runs.map((run) => run[key]));
  report('First scan and groups', typical('seconds'), 's');
  report('Peak memory', typical('megabytes'), 'MB');
  report('Library on disk, per distinct photo', typical('kilobytesEach'), 'KB');
  if (options.czkawka)
    report(`czkawka (${(typical('peer') / typical('seconds')).toFixed(2)}x as long)`, typical('peer'), 's');
  if (options.workers)
    report(`One worker (${(typical('alone') / typical('seconds')).toFixed(2)}x as long)`, typical('alone'), 's');
}

/** Folders of 1,000 distinct 640x480 JPEGs, which are kept for the next run. */
export async function generatedPictures(work: string, thousands: number) {
  const folders = Array.from({ length: thousands }, (_, index) =>
    join(work, 'pictures', String(index).padStart(2, '0')),
  );
  for (const [index, folder] of folders.entries()) {
    mkdirSync(folder, { recursive: true });
    for (let seed = (index + 1) * 1000; seed < (index + 2) * 1000; seed++) {
      const path = join(folder, `${seed}.jpg`);
      if (!existsSync(path)) writeFileSync(path, await jpeg(scene(seed), { quality: 85 }));
    }
  }
  return folders;
}

export async function benchGrowth(work: string) {
  const folders = await generatedPictures(work, 20);
  const [few, many] = [firstScan(work, folders.slice(0, 2)), firstScan(work, folders)];
  report('2,000 generated pictures', few.seconds, 's');
  report(`20,000 (${(many.seconds / few.seconds).toFixed(1)}x as long)`, many.seconds, 's');
  report('Peak memory with 20,000', many.megabytes, 'MB');
}
