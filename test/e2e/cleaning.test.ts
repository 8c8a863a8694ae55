// Cleaning up a part, albums, and what the window says when a bin or the library is harmed. The tests run in order.
import * as fs from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { RECENTLY_REMOVED } from '../../core/disk/paths.ts';
import { expectAccessible } from './accessibility.ts';
import { makeAlbum, type Album } from './album.ts';
import { launch, type App } from './app.ts';

let album: Album;
let app: App;

const path = (name: string) => join(album.folder, name);
const sees = (text: string | RegExp) => app.page.getByText(text).first().waitFor();
const dialog = (name: string) => app.page.getByRole('dialog', { name });
const tick = (name: string | RegExp) => app.page.getByRole('checkbox', { name }).check();

async function screenshot(name: string) {
  if (!process.env.SCREENSHOTS) return;
  for (const theme of ['dark', 'light'] as const) {
    await app.setTheme(theme);
    await app.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${theme}.png`), animations: 'disabled' });
  }
}

beforeAll(async () => {
  album = await makeAlbum();
  album.write('album/IMG_1.jpg', fs.readFileSync(path('alone.jpg')));
  const sidecars = ['xmp', 'jpg.xmp', 'jpg.dop', 'jpg.pp3', 'aae'];
  for (const end of sidecars)
    for (const stem of ['alone', 'album/IMG_1']) album.write(`${stem}.${end}`, Buffer.from(end));
  app = await launch(album.home);
  await app.resize(960, 620);
  await app.answerDialog(album.folder);
  await app.button('Choose folders…').click();
  await app.button(/^Remove 3 files \(/).waitFor();
});
afterEach(async ({ task }) => {
  if (task.result?.state === 'fail') console.log(await app.page.locator('body').ariaSnapshot());
  expect(app.errors).toEqual([]);
});
afterAll(async () => {
  await app?.electron.close();
  album?.remove();
});

test('the button and the dialog say which part is cleaned up', async () => {
  await app.page.getByRole('searchbox').fill('harbour');
  await app.button('Remove 1 file within the filter…').waitFor();
  await screenshot('button');
  await app.button('Remove 1 file within the filter…').click();
  await dialog('Remove 1 file within the filter?').waitFor();
  await app.button('All marked files').click();
  await dialog('Remove 3 files?').getByText(path('alone.jpg')).waitFor();
  await expectAccessible(app);
  await screenshot('dialog');
  await tick('Only identical files');
  await dialog('Remove 2 identical files?').waitFor();
  await app.answerDialog(path('album'));
  await app.button('One folder…').click();
  await dialog('Remove 1 identical file in Pictures › album?').waitFor();
});

test('an emptied folder is removed on request, and comes back', async () => {
  await tick('Remove 1 folder left empty');
  await app.button('Move 1 file to Recently Removed').click();
  await sees('Moved 1 file to Recently Removed and removed 1 empty folder');
  expect(fs.existsSync(path('album'))).toBe(false);
  await app.button('Undo the clean-up').click();
  await sees('Restored 1 file');
  expect(fs.readdirSync(path('album'))).toHaveLength(6);
  await app.page.getByRole('searchbox').fill('');
});

test('links take the place of identical files, with a word on what that means', async () => {
  await app.button(/^Remove 3 files \(/).click();
  await tick(/^Leave links/);
  await sees(/one file under two names/);
  await screenshot('links');
  await app.button('Move 3 files to Recently Removed').click();
  await sees(/and left 2 links$/);
  expect(fs.existsSync(path('album/IMG_1.jpg'))).toBe(true);
});

test('a clean-up shows every fate of its files', async () => {
  const bin = join(path(RECENTLY_REMOVED), fs.readdirSync(path(RECENTLY_REMOVED))[0]);
  fs.rmSync(join(bin, 'shared/harbour-small.jpg'));
  await app.goTo('Recently Removed');
  await app.button('Restore').click();
  await dialog('1 file could not be restored')
    .getByText(/left Recently Removed outside Twinlens/)
    .waitFor();
  await screenshot('lost');
  await app.button('Close').click();
  await sees('2 restored');
  await sees('1 deleted outside Twinlens');
  await screenshot('fates');
});

test('damage that the window runs into is healed, and told', async () => {
  await app.electron.close();
  const file = join(album.home, 'library.db');
  const db = new Sqlite(file);
  const page = db.prepare(`SELECT rootpage FROM sqlite_schema WHERE name = 'files_skipped'`).pluck().get() as number;
  const pageBytes = db.pragma('page_size', { simple: true }) as number;
  db.close();
  fs.writeFileSync(file, fs.readFileSync(file).fill(0xab, (page - 1) * pageBytes, page * pageBytes));

  app = await launch(album.home);
  await dialog('Twinlens has repaired its library')
    .getByText(/clean-ups were kept/)
    .waitFor();
  await screenshot('healed');
  await app.button('Close').click();
  await app.button(/^Remove 2 files \(/).waitFor();
  expect(fs.readdirSync(album.home)).toContainEqual(expect.stringMatching(/^library\.db-damaged/));
  await app.goTo('Recently Removed');
  await sees('2 restored');
});
