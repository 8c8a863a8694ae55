import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { boxOf } from '../../core/imaging/containers.ts';
import { sniff } from '../../core/imaging/formats.ts';
import { firstScan } from './scans.ts';
import { report } from './timing.ts';
import { photosIn } from './versions.ts';

/** Scans copies of the folder's HEIC files that have thumbnails, as they are and with the thumbnails hidden. */
export function benchHeic(work: string, folder: string) {
  const directory = mkdtempSync(join(work, 'heic-'));
  const [plain, hidden] = [join(directory, 'plain'), join(directory, 'hidden')];
  for (const copies of [plain, hidden]) mkdirSync(copies);
  let count = 0;
  for (const path of photosIn(folder)) {
    const bytes = readFileSync(path);
    const meta = sniff(bytes) === 'heic' ? boxOf(bytes, 'meta') : undefined;
    if (!meta?.includes('thmb')) continue;
    writeFileSync(join(plain, `${++count}.heic`), bytes);
    // A reader ignores a reference of a type that it doesn't know.
    while (meta.includes('thmb')) meta.write('xxxx', meta.indexOf('thmb'));
    writeFileSync(join(hidden, `${count}.heic`), bytes);
  }
  if (count === 0) throw new Error(`${folder} has no HEIC file with a thumbnail.`);
  const [quick, whole] = [plain, hidden].map((copies) => firstScan(work, [copies]).seconds);
  report(`First scan of ${count} HEIC files`, quick, 's');
  report(`Decoding them whole (${(whole / quick).toFixed(1)}x as long)`, whole, 's');
  rmSync(directory, { recursive: true });
}
