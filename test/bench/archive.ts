// Times `check` and `overlaps`. Their libraries are filled through SQL, since neither needs distinct pictures.
import { hash } from 'node:crypto';
import { linkSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashFile, hashOf } from '../../core/disk/reading.ts';
import { describePhoto } from '../../core/scan/tasks.ts';
import { openDatabase } from '../../core/store/database.ts';
import { FolderStore } from '../../core/store/folders.ts';
import { jpeg, random, scene } from '../support/pictures.ts';
import { median, report, seconds, twinlens } from './timing.ts';

const RUNS = 3;
/** Of the 256 levels. With this much, the JPEG is as large as a camera's. */
const GRAIN = 16;

interface FileRecord {
  path: string;
  size: number;
  hash: string;
}

async function libraryOf(directory: string, folders: string[], picture: Uint8Array, records: Iterable<FileRecord>) {
  const described = await describePhoto({ bytes: Uint8Array.from(picture), extractor: 'wasm' });
  if ('reason' in described) throw new Error(described.reason);
  const db = openDatabase(join(directory, 'library.db'));
  for (const folder of folders) new FolderStore(db).add(folder);
  const content = db.prepare('INSERT OR IGNORE INTO contents (hash, facts, matched) VALUES (?, ?, 1)');
  const file = db.prepare(
    `INSERT INTO files (folder_id, path, size, modified_at, device, inode, date, content_id)
     SELECT ?, ?, ?, 0, '', '0', '2020-01-01T00:00:00', id FROM contents WHERE hash = ?`,
  );
  db.transaction(() => {
    for (const { path, size, hash } of records) {
      content.run(hash, JSON.stringify(described.facts));
      file.run(1 + folders.findIndex((folder) => path.startsWith(folder)), path, size, hash);
    }
  })();
  db.close();
  return db.name;
}

/** The card's files are hard links, so that both sides fit in the system's cache and the disk hides no overhead. */
export async function benchCheck(work: string, count: number) {
  const directory = mkdtempSync(join(work, 'check-'));
  const [archive, card] = ['archive', 'card'].map((name) => join(directory, name));
  for (const folder of [archive, card]) mkdirSync(folder);
  const [pixels, next] = [scene(1, { width: 4000, height: 3000 }), random(1)];
  const grainy = new Uint8ClampedArray(pixels.data.buffer);
  for (let at = 0; at < grainy.length; at++) grainy[at] += GRAIN * (next() - 0.5);
  const picture = await jpeg(pixels, { quality: 95 });

  const records = Array.from({ length: count }, (_, index) => {
    const [name, bytes] = [`IMG_${index}.jpg`, Buffer.concat([picture, Buffer.from(String(index))])];
    writeFileSync(join(archive, name), bytes);
    linkSync(join(archive, name), join(card, name));
    return { path: join(archive, name), size: bytes.length, hash: hashOf(bytes) };
  });
  const library = await libraryOf(directory, [archive], picture, records);

  const [hashing, checking]: number[][] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    hashing.push(
      await seconds(async () => {
        for (const folder of [archive, card])
          for (const name of readdirSync(folder)) await hashFile(join(folder, name));
      }),
    );
    const { seconds: taken, result } = twinlens(library, 'check', card);
    if (!result.safe || result.files.length !== count) throw new Error('The check did not find the files identical.');
    checking.push(taken);
  }
  report(`Hashing both sides: 2 x ${count} files of ${(picture.length / 1e6).toFixed(1)} MB`, median(hashing), 's');
  report(`twinlens check (${(median(checking) / median(hashing)).toFixed(2)}x as long)`, median(checking), 's');
  rmSync(directory, { recursive: true });
}

/** An archive by date holds half of the files. The others are in old drives' albums, and four in five are copies. */
export async function benchOverlaps(work: string, photos: number) {
  const directory = mkdtempSync(join(work, 'overlaps-'));
  const [archive, drives] = ['archive', 'drives'].map((name) => join(directory, name));
  const next = random(1);
  function* records() {
    const half = Math.floor(photos / 2);
    const record = (path: string, picture: number) => ({ path, size: 3e6, hash: hash('sha256', String(picture)) });
    for (let n = 0; n < half; n++) {
      yield record(join(archive, `year ${Math.floor(n / 5000)}`, `day ${Math.floor(n / 40)}`, `IMG_${n}.jpg`), n);
      const album = join(drives, `drive ${n % 7}`, 'Users', 'Pictures', `album ${Math.floor(n / 700)}`);
      yield record(join(album, `IMG_${n}.jpg`), next() < 0.8 ? Math.floor((next() * half) / 2) : photos + n);
    }
  }
  const library = await libraryOf(directory, [archive, drives], await jpeg(scene(1)), records());
  const runs = Array.from({ length: RUNS }, () => twinlens(library, 'overlaps'));
  const found = runs[0].result.overlaps.length;
  report(`twinlens overlaps at ${photos} photos (${found} found)`, median(runs.map((run) => run.seconds)), 's');
  rmSync(directory, { recursive: true });
}
