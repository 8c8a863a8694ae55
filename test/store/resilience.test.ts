import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, watch } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import type { LibraryEvent } from '../../core/library.ts';
import { openDatabase } from '../../core/store/database.ts';
import { SettingsStore } from '../../core/store/settings.ts';
import { album, eventually, picture } from '../folders/fixture.ts';
import { CLI } from '../support/library.ts';
import { jpeg, mirror, random, scene } from '../support/pictures.ts';

/** For a long run: TWINLENS_KILLS=100 npx vitest run resilience */
const KILLS = Number(process.env.TWINLENS_KILLS ?? 5);

/** Originals, each with an identical file, a smaller copy and an edit. */
async function versions(count: number) {
  const box = await album();
  for (let seed = 1; seed <= count; seed++) {
    box.write(`a/${seed}.jpg`, await picture(seed));
    box.write(`b/${seed}.jpg`, await picture(seed));
    box.write(`c/${seed}.jpg`, await jpeg(scene(seed, { width: 240, height: 180 }), { quality: 70 }));
    box.write(`d/${seed}.jpg`, await jpeg(mirror(scene(seed, { width: 320, height: 240 }))));
  }
  return box;
}

/** Calls back whenever the system reports a write to a library's log. */
function onWrite(file: string, listener: () => unknown) {
  return watch(dirname(file), (_, name) => name === `${basename(file)}-wal` && listener());
}

function expectIntact(file: string) {
  const db = openDatabase(file);
  expect(db.pragma('integrity_check', { simple: true })).toBe('ok');
  expect(db.pragma('foreign_key_check')).toEqual([]);
  db.close();
}

it(
  'resumes after kill -9 at any moment, and ends with the groups of an unbroken scan',
  { timeout: KILLS * 60_000 },
  async () => {
    const { root, photos, file: whole, json, library, reopen } = await versions(5);
    const start = (file: string) =>
      spawn(process.execPath, [CLI, 'scan', photos, '--library', file], { stdio: 'ignore' });
    let writes = 0;
    const counter = onWrite(whole, () => writes++);
    await json('scan');
    counter.close();
    const expected = library.groups.export('json');
    expect(JSON.parse(expected).groups.length).toBeGreaterThanOrEqual(5);

    const next = random(1);
    let killed = 0;
    for (let kill = 0; kill < KILLS; kill++) {
      const file = join(root, `killed-${kill}.db`);
      const child = start(file);
      let writesLeft = (writes * (kill + next())) / KILLS;
      const killer = onWrite(file, () => --writesLeft <= 0 && child.kill('SIGKILL'));
      killed += Number((await once(child, 'exit'))[1] === 'SIGKILL');
      killer.close();
      expectIntact(file);
      const resumed = await reopen(file);
      await resumed.scanner.scan();
      expect(resumed.groups.export('json')).toEqual(expected);
      await resumed.close();
    }
    expect(killed).toBeGreaterThan(0);
  },
);

it.skipIf(process.platform === 'win32')('says that the disk is full, and loses nothing', async () => {
  const { file, scan, library, write, reopen } = await versions(1);
  await scan();
  const before = library.groups.export('json');
  await library.close();
  const added = [];
  for (let seed = 10; seed < 40; seed++) added.push(write(`more/${seed}.jpg`, await picture(seed)));

  // No file may grow past 400 blocks of 512 bytes.
  const command = ['-c', 'ulimit -f 400 && exec "$@"', 'sh', process.execPath, CLI, 'scan', '--library', file];
  const { status, stderr } = spawnSync('sh', command, { encoding: 'utf8' });
  expect(stderr).toMatch(/^twinlens: .*disk that holds the library is full/m);
  expect(status).toBe(1);
  expectIntact(file);
  const again = await reopen(file);
  expect(again.groups.export('json')).toEqual(before);
  for (const path of added.slice(3)) rmSync(path);
  expect(await again.scanner.scan()).toMatchObject({ photos: 7, skipped: 0 });
});

it('is shared by the app and the command line', async () => {
  const { library, file, open, json, path, ids } = await versions(2);
  const begun = Promise.withResolvers();
  const watcher = onWrite(file, () => begun.resolve(true));
  const scanHere = begun.promise.then(() => (watcher.close(), library.scanner.scan()));
  const summaries = await Promise.all([json('scan'), json('scan'), scanHere]);
  expect(summaries.map(({ photos }) => photos)).toEqual([8, 8, 8]);
  expect(summaries.reduce((sum, { described }) => sum + described, 0)).toBe(6);
  expect(Math.max(...Object.values(ids()))).toBe(8);

  // Opened only now, so that it has no earlier change to report.
  const events: LibraryEvent[] = [];
  const app = await open({ onEvent: (event) => events.push(event) });
  await json('protect', path('b'));
  await eventually(() => expect(events).toContainEqual({ type: 'changed' }));
  expect(app.folders.protectedPaths()).toEqual([path('b')]);
});

it('describes again after a change of model, and keeps every decision', async () => {
  const { file, scan, library, path, ids } = await versions(2);
  await scan();
  await library.decisions.dismiss({ paths: [path('a/1.jpg'), path('b/1.jpg')] });
  await library.decisions.choose([ids()['c/2.jpg']], 'keep');
  await library.decisions.choose([ids()['d/2.jpg']], 'remove');
  const before = [ids(), library.groups.export('json')];

  const db = openDatabase(file);
  new SettingsStore(db).setMethod({ extractor: 'wasm', model: 'an older one' });
  db.close();
  await expect(library.search.similar({ image: { path: path('a/1.jpg') }, top: 1 })).rejects.toThrow(/Scan them again/);
  expect(await scan()).toMatchObject({ photos: 8, described: 6 });
  expect([ids(), library.groups.export('json')]).toEqual(before);
});
