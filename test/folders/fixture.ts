import { chownSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { afterAll, vi } from 'vitest';
import type { Library, LibraryEvent, LibraryOptions } from '../../core/library.ts';
import { skipWords } from '../../core/model/reasons/skips.ts';
import { Pool } from '../../core/workers/pool.ts';
import { sandbox } from '../support/library.ts';
import { jpeg, scene } from '../support/pictures.ts';

const pictures = new Map<number, Promise<Uint8Array>>();

/** A small JPEG, different for each seed. */
export function picture(seed: number) {
  const bytes = pictures.get(seed) ?? jpeg(scene(seed, { width: 320, height: 240 }));
  pictures.set(seed, bytes);
  return bytes;
}

/** Starting workers takes longer than most of these tests, so a file's tests share them. */
class SharedPool extends Pool {
  override async close() {}
}
const pool = new SharedPool();
afterAll(() => Pool.prototype.close.call(pool));

/** A sandbox with an open library, and these pictures (by their seeds) in its folder. */
export async function album(files: Record<string, number> = {}, options: Partial<LibraryOptions> = {}) {
  const box = sandbox();
  for (const [name, seed] of Object.entries(files)) box.write(name, await picture(seed));
  const events: LibraryEvent[] = [];
  const library = await box.open({ onEvent: (event) => events.push(event), ...options }, pool);
  const name = (path: string) => relative(box.photos, path).replaceAll('\\', '/');
  const all = () => library.photos.page({ offset: 0, limit: 1000 }).items;
  return {
    ...box,
    library,
    events,
    all,
    scan: () => library.scanner.scan(),
    reopen: (file: string) => box.open({ file }, pool),
    names: () => all().map(({ path }) => name(path)).sort(), // prettier-ignore
    ids: () => Object.fromEntries(all().map(({ path, id }) => [name(path), id])),
    skipped: () =>
      Object.fromEntries(library.photos.skipped().items.map(({ path, reason }) => [name(path), skipWords(reason)])),
    groups: () => duplicates(library).map((paths) => paths.map(name)),
  };
}

function duplicates({ groups }: Library) {
  return groups
    .get(groups.ids({ kind: 'duplicates', sort: 'date' }), 1000)
    .map(({ members }) => members.map(({ photo }) => photo.path).sort())
    .sort();
}

export function eventually(check: () => unknown) {
  return vi.waitFor(check, { timeout: 60_000, interval: 25 });
}

/** Permissions don't bind root, so it gives the folder to nobody and does the work as nobody. */
export async function withoutPrivileges<Result>(folder: string, work: () => Promise<Result>) {
  if (process.geteuid?.() !== 0) return work();
  const NOBODY = 65534;
  for (const name of ['', ...readdirSync(folder, { recursive: true, encoding: 'utf8' })]) {
    chownSync(join(folder, name), NOBODY, NOBODY);
  }
  process.seteuid?.(NOBODY);
  return work().finally(() => process.seteuid?.(0));
}
