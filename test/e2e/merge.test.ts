// A card, an old laptop and a Takeout become one archive, and all of it is undone. The tests run in order.
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { jpeg, mirror, scene } from '../support/pictures.ts';
import { avi, webm } from '../support/videos.ts';
import { expectAccessible } from './accessibility.ts';
import { launch, type App } from './app.ts';

const SMALL = { width: 320, height: 240 };
const home = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), 'twinlens-e2e-')));
const path = (name: string) => join(home, name);
let app: App;
let atFirst: Record<string, string>;

const sees = (text: string | RegExp) => app.page.getByText(text).first().waitFor();
const dialog = (name: string | RegExp) => app.page.getByRole('dialog', { name });

/** What a user sees in a folder. */
function filesIn(folder: string) {
  const names = fs
    .readdirSync(path(folder), { recursive: true, encoding: 'utf8' })
    .map((name) => name.replaceAll('\\', '/'));
  const shown = names.filter((name) => !/(^|\/)\./.test(name) && fs.statSync(join(path(folder), name)).isFile());
  return Object.fromEntries(shown.sort().map((name) => [name, fs.readFileSync(join(path(folder), name), 'base64')]));
}

async function look(name: string) {
  await expectAccessible(app);
  if (!process.env.SCREENSHOTS) return;
  for (const theme of ['dark', 'light'] as const) {
    await app.setTheme(theme);
    await app.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${theme}.png`), animations: 'disabled' });
  }
}

beforeAll(async () => {
  const [a, b, c, d, e] = await Promise.all([1, 2, 3, 4, 5].map((seed) => jpeg(scene(seed))));
  const film = await webm(6, { seconds: 300 });
  const takeout = { description: 'Lake day', photoTakenTime: { timestamp: '1400000000' } };
  const files = {
    'Pictures/Archive/2014/a.jpg': a,
    'Pictures/Archive/2014/b.jpg': b,
    'Pictures/Archive/2015/c.jpg': c,
    'Pictures/Archive/2015/d.jpg': d,
    'Pictures/Archive/2015/e.jpg': await jpeg(scene(5, SMALL), { quality: 70 }),
    'Pictures/Archive/2015/film.webm': film,
    'Pictures/Archive/2015/old.avi': avi(1),
    'Pictures/Laptop/one/a.jpg': a,
    'Pictures/Laptop/two/c.jpg': await jpeg(scene(3, SMALL), { quality: 70 }),
    'Pictures/Laptop/two/film.webm': film,
    'Pictures/Laptop/only here.jpg': await jpeg(scene(7)),
    'Pictures/Takeout/d.jpg': await jpeg(scene(4, SMALL), { quality: 70 }),
    'Pictures/Takeout/d.jpg.json': JSON.stringify(takeout),
    'Card/DCIM/IMG_1.jpg': b,
    'Card/DCIM/IMG_2.jpg': await jpeg(scene(2, SMALL), { quality: 70 }),
    'Card/DCIM/IMG_3.jpg': e,
    'Card/DCIM/IMG_4.jpg': await jpeg(mirror(scene(1))),
    'Card/DCIM/IMG_5.jpg': await jpeg(scene(8)),
    'Card/DCIM/IMG_5.xmp': 'edits',
    'Card/DCIM/CLIP_6.webm': await webm(9),
    'Card/<b>memo.wav': 'a memo',
  };
  for (const [name, bytes] of Object.entries(files)) {
    const file = path(process.platform === 'win32' ? name.replace('<b>', '') : name);
    fs.mkdirSync(dirname(file), { recursive: true });
    fs.writeFileSync(file, bytes);
  }
  atFirst = filesIn('Pictures');
  app = await launch(home);
  await app.resize(960, 620);
  await app.answerDialog(path('Pictures'));
  await app.button('Choose folders…').click();
  await app.button(/^Remove 3 files \(/).waitFor();
});
afterEach(async ({ task }) => {
  if (task.result?.state === 'fail') console.log(await app.page.locator('body').ariaSnapshot());
  expect(app.errors).toEqual([]);
});
afterAll(async () => {
  await app?.electron.close();
  fs.rmSync(home, { recursive: true, force: true });
});

test('a video plays and seeks, and one that Chromium cannot decode shows an icon', async () => {
  await app.goTo('All photos');
  await app.button('old.avi').locator('[data-video=icon]').waitFor();
  const still = app.button('film.webm').first().locator('[data-video=frame] canvas');
  const alphaOf = (canvas: HTMLCanvasElement) => canvas.getContext('2d')?.getImageData(9, 9, 1, 1).data[3];
  expect(await still.evaluate(alphaOf)).toBe(255);
  await look('videos');
  await app.button('film.webm').first().click();
  const video = dialog('Viewer').locator('video');
  await video.evaluate((player: HTMLVideoElement) => ((player.currentTime = 290), player.play()));
  await expect
    .poll(() => video.evaluate((player: HTMLVideoElement) => player.currentTime), { timeout: 30_000 })
    .toBeGreaterThan(290);
  await look('player');
  await app.page.keyboard.press('Escape');
  await app.button('old.avi').click();
  await sees('This video can’t be played here');
  await look('no-player');
  await app.page.keyboard.press('Escape');
});

test('the window may check only the folders of the library, and those that the user picked', async () => {
  const call = (method: string, args: unknown[]) =>
    app.page.evaluate(`window.twinlens.call('desktop', '${method}', ${JSON.stringify(args)})`);
  const refusal = { error: expect.stringContaining('is not one of your folders') };
  expect(await call('checkFolder', [`${path('Pictures')}/../Card`])).toEqual(refusal);
  expect(await call('importChecked', [home, false])).toEqual(refusal);
});

test('a check answers in one sentence, and shows each file beside what the archive has', async () => {
  await app.goTo('Check a folder');
  await look('check-empty');
  await app.answerDialog(path('Card'));
  await app.button('Choose a folder…').click();
  await sees("Don't erase Card yet: of 8 files, 6 are not fully in your archive.");
  const statuses = app.page.getByRole('group', { name: 'Status' }).getByRole('button');
  expect(await statuses.allInnerTexts()).toEqual(['New 4', 'Better 1', 'Other version 1', 'Covered 1', 'Identical 1']);
  await app.page.locator('main [data-video=frame]').waitFor();
  await look('check');

  await app.button('Better 1').click();
  await app.button('Compare IMG_3.jpg').click();
  await dialog('Compare').getByRole('region', { name: 'In your archive' }).getByText('e.jpg').waitFor();
  await app.page.waitForFunction(
    () => document.querySelectorAll('dialog img[src^="/picture/"]:not([hidden])').length === 2,
  );
  await look('check-compare');
  await app.page.keyboard.press('Escape');
  await app.button('New 4').click();
  await app.button('View IMG_5.jpg').click();
  await look('check-view');
  await app.page.keyboard.press('ArrowRight');
  await dialog('Compare').getByText('It belongs to IMG_5.jpg').waitFor();
  await app.page.keyboard.press('Escape');
});

test('what is missing is copied in, and then the card is safe to erase', async () => {
  const card = filesIn('Card');
  await app.button('Copy in what is missing…').click();
  await app.answerDialog(path('Card/DCIM'));
  await app.button('Choose…').click();
  await sees('cannot be imported into itself');
  await app.answerDialog(path('Pictures/Archive'));
  await app.button('Choose…').click();
  await app.button(/^Copy 6 files/).waitFor();
  await look('import');
  await app.button(/^Copy 6 files/).click();
  await sees('Card is safe to erase: all 8 files are in your archive.');
  await look('safe');
  expect(filesIn('Card')).toEqual(card);
  expect(filesIn('Pictures/Archive')['DCIM/IMG_5.xmp']).toBe(card['DCIM/IMG_5.xmp']);
  await app.button('Past imports…').click();
  await dialog('Past imports').getByText('6 files').waitFor();
  await look('imports');
  await app.button('Close').click();
});

test('a folder that lies in the archive is cleared, but for what is left over', async () => {
  const archive = filesIn('Pictures/Archive');
  await app.goTo('Folder overlaps');
  const laptop = app.page.getByRole('region', { name: 'Pictures › Laptop', exact: true });
  await laptop.getByText('3 of 4 files are in Pictures › Archive').waitFor();
  await look('overlaps');
  await laptop.getByRole('button', { name: '1 left over' }).click();
  await dialog(/left over/)
    .getByText('only here.jpg')
    .waitFor();
  await look('left-over');
  await app.button('Close').click();
  await laptop.getByRole('button', { name: 'Clear…' }).click();
  await app.button('Move 3 files to Recently Removed').click();
  await laptop.waitFor({ state: 'detached' });
  expect(Object.keys(filesIn('Pictures/Laptop'))).toEqual(['only here.jpg']);
  expect(filesIn('Pictures/Archive')).toEqual(archive);
});

test("the Takeout's caption goes into the archive's sidecar, and its copy goes", async () => {
  await app.goTo('Duplicates');
  await app.button(/^Remove 1 file \(/).click();
  await app.page.getByRole('checkbox', { name: 'Merge the tags of 1 more file' }).check();
  await app.button('Move 2 files to Recently Removed').click();
  await sees('merged the tags of 1');
  expect(filesIn('Pictures/Takeout')).toEqual({});
  expect(fs.readFileSync(path('Pictures/Archive/2015/d.jpg.xmp'), 'utf8')).toContain('Lake day');
});

test('undo takes back each step, until the folders are as they were', async () => {
  await app.page.keyboard.press('ControlOrMeta+z');
  await sees('Restored 2 files');
  await app.page.keyboard.press('ControlOrMeta+z');
  await sees('Restored 3 files');
  await app.page.keyboard.press('ControlOrMeta+z');
  await sees('Took back 6 files');
  expect(filesIn('Pictures')).toEqual(atFirst);
  await app.goTo('Check a folder');
  await app.button('Choose a folder…').waitFor();
});
