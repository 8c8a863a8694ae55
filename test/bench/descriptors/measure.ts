// What the benchmarks of descriptors share.
import { globSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { messageOf, UserError } from '../../../core/basics/errors.ts';
import { decodePreview, looksLikePicture, type Pixels } from '../../../core/imaging/index.ts';

export function photosIn(folder: string): string[] {
  const names = globSync('**/*', { cwd: folder }).filter(looksLikePicture).sort();
  if (!names.length) throw new UserError(`There are no photos in ${folder}.`);
  return names.map((name) => resolve(folder, name));
}

/** The pixels that a scan would describe. */
export async function previewOf(path: string): Promise<Pixels> {
  try {
    return (await decodePreview(readFileSync(path))).pixels;
  } catch (cause) {
    throw new UserError(`${path}: ${messageOf(cause)}`, { cause });
  }
}

/** At most `count` items, evenly spread. */
export function spread<Item>(items: Item[], count: number): Item[] {
  const length = Math.min(count, items.length);
  return Array.from({ length }, (_, index) => items[Math.floor((index * items.length) / length)]);
}

/** Adds up processor time, which other programs disturb less than they do the clock. */
export class CpuTimer {
  ms = 0;

  time<Result>(work: () => Result): Result {
    const start = process.cpuUsage();
    const result = work();
    const { user, system } = process.cpuUsage(start);
    this.ms += (user + system) / 1000;
    return result;
  }
}

export function markdownTable(head: string[], rows: string[][]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join('');
}
