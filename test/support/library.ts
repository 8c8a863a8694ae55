import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import type { Library, LibraryOptions } from '../../core/library.ts';
import type { Pool } from '../../core/workers/pool.ts';

export const CLI = fileURLToPath(new URL('../../cli/main.ts', import.meta.url));

/** A photo folder and a library file of the running test's own. Both go when it ends. */
export function sandbox() {
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), 'twinlens-')));
  const photos = join(root, 'photos');
  const file = join(root, 'library.db');
  const opened: Library[] = [];
  mkdirSync(photos);
  onTestFinished(async () => {
    for (const library of opened) await library.close();
    rmSync(root, { recursive: true, force: true });
  });

  /** The absolute path of a name in the photo folder. */
  const path = (name: string) => resolve(photos, name);

  function write(name: string, bytes: Uint8Array | string) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), bytes);
    return path(name);
  }

  /** Opens the library with the photo folder added. Its trash is a folder in `root`. */
  async function open(options: Partial<LibraryOptions> = {}, pool?: Pool) {
    const { openLibrary } = await import('../../core/library.ts');
    const trash = async (item: string) => renameSync(item, join(mkdtempSync(join(root, 'trash-')), 'item'));
    const library = await openLibrary({ file, trash, ...options }, pool);
    opened.push(library);
    if (library.folders.list().length === 0) library.folders.add([photos]);
    return library;
  }

  /** Runs `twinlens` on the library, with a home folder in `root`. */
  function run(...args: string[]) {
    const env = { ...process.env, HOME: root, XDG_DATA_HOME: join(root, 'data') };
    return new Promise<{ status: number; stdout: string; stderr: string }>((done) => {
      execFile(process.execPath, [CLI, ...args, '--library', file], { env, cwd: root }, (error, stdout, stderr) =>
        done({ status: error ? Number(error.code ?? NaN) : 0, stdout, stderr }),
      );
    });
  }

  /** The JSON of a command that must succeed. */
  async function json(...args: string[]) {
    const { status, stdout, stderr } = await run(...args, '--json');
    if (status !== 0) throw new Error(`twinlens ${args.join(' ')} ended with ${status}: ${stderr}`);
    return JSON.parse(stdout);
  }

  return { root, photos, file, path, write, open, run, json };
}
