// All photos, the viewer and Search. Each test starts from All photos, unfiltered, with the first photo selected.
import { mkdirSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { resize } from '../../core/imaging/index.ts';
import { toned } from '../support/edits.ts';
import { jpeg, png, scene } from '../support/pictures.ts';
import { expectAccessible } from './accessibility.ts';
import { makeAlbum, type Album } from './album.ts';
import { launch, type App } from './app.ts';

const OLD = 36;
const LONG = `${'A very long name of a day at the seaside '.repeat(4)}0001.jpg`;

let album: Album;
let app: App;

const shot = (seed: number, DateTimeOriginal: string, Model = 'Alpha') =>
  jpeg(scene(seed, { width: 240, height: 180 }), { exif: { DateTimeOriginal, Model } });

beforeAll(async () => {
  album = await makeAlbum();
  for (let at = 0; at < OLD; at++) {
    const month = String(12 - Math.floor(at / 6)).padStart(2, '0');
    album.write(`2019/old-${at}.jpg`, await shot(100 + at, `2019:${month}:${20 - (at % 6)} 12:00:00`));
  }
  album.write(LONG, await shot(90, '2018:01:01 12:00:00', 'Beta'));
  utimesSync(album.write('plan.png', await png(scene(91))), new Date(2017, 0, 5), new Date(2017, 0, 5));
  app = await launch(album.home);
  await app.resize(960, 620);
  await app.button('Choose folders…').waitFor();
  await app.drop(album.folder);
  await app.button(/^Remove \d+ files/).waitFor();
  await app.page.getByRole('region', { name: 'Scan' }).waitFor({ state: 'detached' });
});
beforeEach(async () => {
  await app.page.reload();
  await app.goTo('All photos');
  await selection().waitFor();
});
afterEach(async ({ task }) => {
  if (task.result?.state === 'fail') console.log(await app.page.locator('body').ariaSnapshot());
  expect(app.errors).toEqual([]);
});
afterAll(async () => {
  await app?.electron.close();
  album?.remove();
});

const press = (key: string) => app.page.keyboard.press(key);
const sees = (text: string | RegExp) => app.page.getByText(text).first().waitFor();
const selection = () => app.page.locator('[data-photo][aria-current=true]');
const focused = () => app.page.evaluate(() => document.activeElement?.ariaLabel);
const tiles = () => app.page.locator('[data-photo]').evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
const viewer = () => app.page.getByRole('dialog', { name: 'Viewer' });
const views = (name: string) => viewer().getByRole('heading', { name }).waitFor();
const menu = (name: string) => app.page.getByRole('combobox', { name });
const same = () => app.page.getByRole('region', { name: 'The same photo' }).getByRole('listitem');
const filterByName = (name: string) => app.page.getByRole('searchbox').fill(name);

test('filters by name, camera, kind and date, and hides copies', async () => {
  await filterByName('HARBOUR ');
  await expect.poll(async () => (await tiles()).sort()).toEqual(['harbour-small.jpg', 'harbour.jpg']);
  expect(await app.page.getByRole('searchbox').inputValue()).toBe('HARBOUR ');
  await app.button('Hide copies').click();
  await expect.poll(tiles).toEqual(['harbour.jpg']);
  await expectAccessible(app);
  await menu('Camera').selectOption('Beta');
  await app.button('Clear filters').click();
  await expect.poll(() => app.page.getByRole('searchbox').inputValue()).toBe('');

  await menu('Kind').selectOption('PNG');
  await expect.poll(tiles).toEqual(['plan.png']);
  await menu('Kind').selectOption('All kinds');
  await app.page.getByLabel('From this day').fill('2019-11-20');
  await app.page.getByLabel('To this day').fill('2019-12-15');
  await expect.poll(tiles).toEqual(['old-5.jpg', 'old-6.jpg']);
});

test('tells folders of one name apart, and drops the filter of one that is removed', async () => {
  album.write('../Backup/Pictures/saved.jpg', await shot(92, '2016:01:01 12:00:00'));
  await app.drop(join(album.home, 'Backup/Pictures'));
  await menu('Folder').selectOption('Pictures (Backup)');
  await expect.poll(tiles).toEqual(['saved.jpg']);
  await app.chooseFromMenu(app.button('Options for Pictures (Backup)'), 'Remove from Twinlens…');
  await app.button('Remove folder').click();
  await expect.poll(tiles).toContain('harbour.jpg');
  expect(await menu('Folder').inputValue()).toBe('');
});

test('keeps the viewer on its photo while others come, and follows the file on disk', async () => {
  await filterByName('old-');
  await app.button('old-1.jpg').click();
  await sees(`2 of ${OLD}`);
  album.write('2019/old-new.jpg', await shot(93, '2020:01:01 12:00:00'));
  await sees(`3 of ${OLD + 1}`);
  await views('old-1.jpg');
  await press('ArrowRight');
  await views('old-2.jpg');

  renameSync(join(album.folder, '2019/old-2.jpg'), join(album.folder, '2019/old-two.jpg'));
  await views('old-two.jpg');
  const exif = { DateTimeOriginal: '2019:12:18 12:00:00' };
  album.write('2019/old-two.jpg', await jpeg(scene(94, { width: 300, height: 200 }), { exif }));
  await sees('300 × 200');
  rmSync(join(album.folder, '2019/old-two.jpg'));
  await views('old-3.jpg');
  await press('Escape');
  await expect.poll(focused).toBe('old-3.jpg');
});

test('keeps what is on screen there when newer photos arrive', async () => {
  await menu('Go to month').selectOption('October 2019');
  const top = async () => (await app.button('old-12.jpg').boundingBox())?.y;
  await expect.poll(top).toBeLessThan(200);
  const [before, total] = [await top(), await app.page.locator('header p').innerText()];
  album.write('newest.jpg', await shot(95, '2025:01:01 12:00:00'));
  await app.page.locator('header').getByText(total).waitFor({ state: 'detached' });
  await expect.poll(async () => Math.abs((await top()) - before)).toBeLessThan(2);
});

test('moves on from a selected photo that was excluded', async () => {
  await press('End');
  await expect.poll(focused).toBe('plan.png');
  await app.goTo('Settings');
  await app.page.getByRole('textbox', { name: 'Pattern to exclude' }).fill('*.png');
  await press('Enter');
  await sees('1 photo left the library');
  await app.goTo('All photos');
  await expect.poll(focused).toBe(LONG);
  await press('ArrowDown');
  await press('ArrowUp');
  await expect.poll(focused).toMatch(/^old-/);
});

test('pages, and goes to a month, with the focus and the selection following', async () => {
  const first = await selection().getAttribute('aria-label');
  for (const key of ['PageDown', 'PageDown', 'PageDown']) await press(key);
  await expect.poll(focused).toMatch(/^old-/);
  await press('Home');
  await expect.poll(focused).toBe(first);
  expect(await app.page.locator('[data-photo]:not([tabindex="-1"])').count()).toBe(1);

  await press('m');
  await press('End');
  await press('ArrowUp');
  await app.button('old-30.jpg').and(selection()).waitFor();
  await press('Enter');
  await press('ArrowRight');
  await expect.poll(focused).toBe('old-31.jpg');
});

test('opens a photo fitted on a double click, and still steps twice on Next', async () => {
  await filterByName('harbour');
  await app.button('harbour.jpg').dblclick({ delay: 60 });
  await views('harbour.jpg');
  await app.button('Fit').waitFor();
  await viewer().getByRole('group', { name: 'Photo' }).dblclick();
  await app.button('100%').waitFor();
  await press('Escape');

  await filterByName('old-2');
  await app.button('old-20.jpg').click();
  await app.button('Next photo').dblclick();
  await views('old-22.jpg');
});

test('keeps a long name’s end and the counter in the viewer, and reaches the clean-up from there', async () => {
  await filterByName('seaside');
  await app.button(LONG).click();
  const tools = await app.button('Zoom out').boundingBox();
  for (const text of ['0001.jpg', '1 of 1']) {
    const part = viewer().getByText(text).first();
    const { x, width } = await part.boundingBox();
    expect([x + width <= tools.x, await part.evaluate((it) => it.scrollWidth <= it.clientWidth)]).toEqual([true, true]);
  }
  await press('ControlOrMeta+Enter');
  await app.page.getByRole('dialog', { name: /^Remove \d+ files/ }).waitFor();
});

test('leads a search with the original, folds its copies under it, and follows the disk', async () => {
  const query = join(album.home, 'query.jpg');
  album.write('../query.jpg', await jpeg(resize(album.pictures.harbour, { width: 480, height: 360 }), { quality: 70 }));
  await app.drop(query);
  await same().getByText('1 other version').waitFor();
  expect(await same().allInnerTexts()).toEqual([expect.stringMatching(/^Original\s+harbour\.jpg/)]);
  await press('i');
  await same().getByText('Copy').waitFor();
  await expectAccessible(app);
  await press('ArrowRight');
  await press('Enter');
  await views('harbour-small.jpg');

  mkdirSync(join(album.folder, 'mail'));
  album.write('mail/harbour.jpg', await jpeg(resize(album.pictures.harbour, { width: 960, height: 720 })));
  await app.page.getByText('2 other versions').waitFor({ state: 'attached' });
  await views('harbour-small.jpg');
});

test('draws the search box by keyboard', async () => {
  await filterByName('alone');
  await app.button('alone.jpg').click();
  await press('s');
  const picture = app.page.getByRole('img', { name: 'What is searched for' });
  await picture.waitFor();
  await press('c');
  for (const key of ['ArrowLeft', 'ArrowUp', 'Shift+ArrowRight', 'Shift+ArrowRight']) await press(key);
  await expectAccessible(app);
  await press('Enter');
  await app.button('Search for the whole picture').waitFor();
  expect(await picture.locator('+ span').getAttribute('style')).toMatch(/left: 20%; top: 20%; width: 60%; height: 50%/);
});

test('finds nothing like an unrelated picture', async () => {
  // Generated scenes all have the same colours, unless they are changed.
  const red = toned(scene(77), (value, at) => (at % 3 ? value >> 3 : value));
  await app.drop(album.write('../other.jpg', await jpeg(red)));
  await sees('Nothing like it');
});
