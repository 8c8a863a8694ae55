// A library that version 0.1.0 (commit 5821d7c) wrote, with its generated photos.
import Sqlite from 'better-sqlite3';
import { mkdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { stateOf } from '../../core/folders/walker.ts';
import { sandbox } from '../support/library.ts';

/**
 * Unpacks it into a sandbox, as if it had been written there. In `photos`, that version marked `twin (1).jpg`,
 * `small.jpg`, `client.jpg`, `keeper.jpg`, and wrongly `labelled.jpg` and `logo-11.png`. The user kept `kept (1).jpg`,
 * removed `unwanted.jpg`, made `keeper (1).jpg` the keeper, told `apart.jpg` from `apart-small.jpg`, and protected
 * `protected`. Clean-up 1 holds `removed (1).jpg` with its sidecar. The added folder `drive` is away, as `unplugged`.
 */
export function formatOneLibrary() {
  const box = sandbox();
  const packed = readFileSync(join(import.meta.dirname, 'format-1.json.br'));
  const { root, files } = JSON.parse(brotliDecompressSync(packed).toString());
  for (const [name, { hex, modifiedAt }] of Object.entries<{ hex: string; modifiedAt: number }>(files)) {
    const path = join(box.root, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, hex, 'hex');
    utimesSync(path, modifiedAt / 1000, modifiedAt / 1000);
  }

  const db = new Sqlite(box.file);
  const stale = db.prepare('SELECT count(*) FROM stale_contents').pluck().get();
  const paths = {
    folders: ['path'],
    protected_folders: ['path'],
    files: ['path'],
    choices: ['path'],
    dismissed_files: ['path'],
    journal: ['folder', 'path', 'bin', 'held_at'],
  };
  for (const [table, columns] of Object.entries(paths)) {
    for (const column of columns) {
      db.prepare(`UPDATE ${table} SET ${column} = ? || replace(substr(${column}, ?), '/', ?)`).run(
        box.root,
        root.length + 1,
        sep,
      );
    }
  }
  const inJson = (text: string) => JSON.stringify(text).slice(1, -1);
  db.prepare(`UPDATE journal SET photo = replace(replace(photo, '/', ?), ?, ?)`).run(
    inJson(sep),
    inJson(root.replaceAll('/', sep)),
    inJson(box.root),
  );
  const device = String(statSync(box.root, { bigint: true }).dev);
  db.prepare('UPDATE folders SET device = ?').run(device);
  for (const path of db.prepare<[], string>('SELECT path FROM files').pluck().all()) {
    const { changedAt, inode } = stateOf(
      statSync(path.replace(`${sep}drive${sep}`, `${sep}unplugged${sep}`), { bigint: true }),
    );
    db.prepare('UPDATE files SET changed_at = ?, inode = ?, device = ? WHERE path = ?').run(
      changedAt,
      inode,
      device,
      path,
    );
  }
  if (stale === 0) db.exec('DELETE FROM stale_contents');
  db.close();
  return box;
}
