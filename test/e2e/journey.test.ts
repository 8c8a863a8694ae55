// One user's first session, in order: each test goes on from where the last one ended.
import { copyFileSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { crop, jpeg, png, scene } from '../support/pictures.ts';
import { expectAccessible } from './accessibility.ts';
import { CROP, makeAlbum, MARKUP_NAME, SIZE, type Album } from './album.ts';
import { launch, type App } from './app.ts';

let album: Album;
let app: App;

beforeAll(async () => {
  album = await makeAlbum();
  app = await launch(album.home);
});
afterEach(async ({ task }) => {
  if (task.result?.state === 'fail') console.log(await app.page.locator('body').ariaSnapshot());
  expect(app.errors).toEqual([]);
});
afterAll(async () => {
  await app?.electron.close();
  album?.remove();
});

const card = (name: string) => app.page.getByRole('article', { name, exact: true });
const groupOf = (name: string) => app.page.getByRole('region').filter({ has: card(name) });
const sees = (text: string | RegExp) => app.page.getByText(text).first().waitFor();
const press = (key: string) => app.page.keyboard.press(key);
const exists = (name: string) => existsSync(join(album.folder, name));
const marked = (name: string) => card(name).getByRole('button', { name: 'Remove', pressed: true });
const sameResults = () => app.page.getByRole('region', { name: 'The same photo' }).locator('li > p:first-of-type');

/** Each step needs its group on screen, whatever the others' sizes. */
async function showOnly(name: string) {
  await app.page.getByRole('searchbox').fill(name);
  await press('Enter');
  await sees(name ? /^1 of \d groups$/ : /^\d groups$/);
}

async function boxOf(locator: Locator) {
  await locator.waitFor();
  return locator.evaluate((element) => element.getBoundingClientRect().toJSON() as DOMRect);
}

test('invites the user to choose folders, and shows their groups', async () => {
  await sees('Find every version of every photo');
  await expectAccessible(app);
  await app.answerDialog(album.folder);
  await app.button('Choose folders…').click();

  await app.button(/^Remove 2 files \(\d+ kB\)/).waitFor();
  await showOnly('');
  await sees('3 groups');
  await expectAccessible(app);
  await showOnly('harbour');
  await marked('harbour-small.jpg').waitFor();
  expect(await card('harbour.jpg').innerText()).toMatch(/Keeper[^]*1280 × 960[^]*2024[^]*Pictures/);
  expect(await card('harbour-small.jpg').innerText()).toMatch(/Copy[^]*640 × 480[^]*shared/);
  const thumbnail = card('harbour.jpg').locator('img');
  await expect.poll(() => thumbnail.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBe(320);
});

test('shows a name that looks like markup as text', async () => {
  await showOnly('street');
  expect(await card(MARKUP_NAME).getByRole('heading').textContent()).toBe(MARKUP_NAME);
  expect(await app.page.locator('img[onerror]').count()).toBe(0);
  expect(await app.page.evaluate('window.hacked')).toBeUndefined();
});

test('shows a file that is copied in, without moving the other groups', async () => {
  await showOnly('');
  const first = app.page.getByRole('region', { name: 'Group 1' });
  const before = await first.innerText();
  copyFileSync(join(album.folder, 'alone.jpg'), join(album.folder, 'alone copy.jpg'));
  await sees('4 groups');
  expect(await first.innerText()).toBe(before);
  await showOnly('alone');
  await marked('alone copy.jpg').waitFor();
});

test('lays a turned crop over the spot that it was cut from, at any zoom', async () => {
  await showOnly('meadow');
  await groupOf('meadow.jpg').getByRole('button', { name: 'Compare' }).click();
  await sees(/Turned 90° · Shows 3\d% of the frame/);
  await app.page.getByRole('img', { name: 'The outline of the other photo' }).waitFor();
  await expectAccessible(app);

  /** The largest error of the crop's corners, in pixels of the original. */
  async function misalignment() {
    const [whole, part] = await app.page.locator('.pane').evaluateAll((panes) =>
      panes.map((pane) => {
        const { x, y, width, height } = pane.querySelector('.picture')?.getBoundingClientRect() as DOMRect;
        return { x: x - pane.getBoundingClientRect().x, y, width, height };
      }),
    );
    const scale = SIZE.width / whole.width;
    const found = { x: part.x - whole.x, y: part.y - whole.y, width: part.width, height: part.height };
    return Math.max(...(['x', 'y', 'width', 'height'] as const).map((key) => Math.abs(found[key] * scale - CROP[key])));
  }
  expect(await misalignment()).toBeLessThan(5);
  const original = app.page.getByRole('group', { name: 'Left photo' }).locator('.picture');
  const fitted = await boxOf(original);
  await app.page.getByRole('group', { name: 'Right photo' }).hover();
  await app.page.mouse.wheel(0, -500);
  await expect.poll(async () => (await boxOf(original)).width).toBeGreaterThan(fitted.width * 1.5);
  expect(await misalignment()).toBeLessThan(5);
  await original.locator('img[src$="/1280"]').waitFor();
  expect(await app.page.locator('mark').allInnerTexts()).toEqual(expect.arrayContaining(['1280 × 960', '600 × 720']));
});

test('flips, wipes and looks for differences', async () => {
  const name = (text: string) => app.page.getByRole('group', { name: 'Both photos' }).getByText(text);
  await press('f');
  await name('meadow-crop.jpg').waitFor();
  await press('f');
  await name('meadow-crop.jpg').waitFor({ state: 'hidden' });
  await name('meadow.jpg').waitFor();
  await press('w');
  await app.page.getByRole('slider', { name: 'Wipe position' }).waitFor();
  await expectAccessible(app);
  await press('d');
  await sees('No visible difference');
  await expectAccessible(app);
  await press('b');
  await press('Escape');
  await app.page.getByRole('dialog').waitFor({ state: 'detached' });
});

test('takes decisions from the keyboard, and undoes them', async () => {
  await card('meadow.jpg').getByRole('button', { name: 'Select' }).click();
  await press('ArrowRight');
  await press('x');
  await marked('meadow-crop.jpg').waitFor();
  await app.button(/^Remove 1 file/).waitFor();
  await press('ControlOrMeta+z');
  await app.button('Nothing here is marked').waitFor();

  await press('p');
  await card('meadow-crop.jpg').getByText('Keeper', { exact: true }).waitFor();
  expect(await app.button('Select meadow-crop.jpg').getAttribute('aria-current')).toBe('true');
  await app.button('Undo making meadow-crop.jpg the keeper').click();
  await card('meadow.jpg').getByText('Keeper', { exact: true }).waitFor();
});

test('shows what a clean-up will do, does it, and undoes it', async () => {
  const bytes = readFileSync(join(album.folder, 'shared/harbour-small.jpg'));
  await showOnly('');
  await app.button(/^Remove 3 files/).click();
  const dialog = app.page.getByRole('dialog', { name: 'Remove 3 files?' });
  await dialog.getByText('harbour-small.jpg').waitFor();
  await expectAccessible(app);
  expect(exists('shared/harbour-small.jpg')).toBe(true);
  await app.button('Move 3 files to Recently Removed').click();
  await app.button('Nothing is marked').waitFor();
  expect([exists('shared/harbour-small.jpg'), exists('harbour.jpg')]).toEqual([false, true]);

  await app.button('Undo the clean-up').click();
  await app.button(/^Remove 3 files/).waitFor();
  expect(readFileSync(join(album.folder, 'shared/harbour-small.jpg'))).toEqual(bytes);
});

test('dismisses a group', async () => {
  await showOnly('alone');
  await groupOf('alone.jpg').getByRole('button', { name: 'Not duplicates' }).click();
  await sees('No group matches');
  await app.button('Clear filter').click();
  await sees(/^3 groups$/);
});

test('opens and reveals the selected photo, from the keyboard and from the menu bar', async () => {
  const handed = await app.electron.evaluateHandle(({ shell }) => {
    const calls: string[] = [];
    shell.openPath = async (path) => (calls.push(`open ${path}`), '');
    shell.showItemInFolder = (path) => void calls.push(`reveal ${path}`);
    return calls;
  });
  await showOnly('harbour');
  await card('harbour.jpg').getByRole('button', { name: 'Select' }).click();
  await press('o');
  await app.electron.evaluate(({ Menu }) => Menu.getApplicationMenu()?.getMenuItemById('reveal')?.click());
  const path = join(album.folder, 'harbour.jpg');
  await expect.poll(async () => (await handed.jsonValue()).toSorted()).toEqual([`open ${path}`, `reveal ${path}`]);
});

test('exports the groups', async () => {
  const file = join(album.home, 'groups.csv');
  await app.answerDialog(file);
  await app.chooseFromMenu(app.button('Export'), 'Export as CSV…');
  await sees('Exported to groups.csv');
  expect(readFileSync(file, 'utf8')).toContain('harbour-small.jpg');
});

test('names the sharpest shot of a burst, and culls by keyboard', async () => {
  await app.goTo('Similar shots');
  await sees('3 shots');
  await app.page.getByText('Sharpest', { exact: true }).waitFor();
  await expectAccessible(app);
  await app.button('All').click();
  await press('Shift+K');
  await sees('2 files marked');
  await app.button(/^Remove 4 files/).waitFor();
  await press('Shift+A');
  await app.button(/^Remove 2 files/).waitFor();
});

test('leads from any photo to its similar photos', async () => {
  await app.goTo('All photos');
  await app.page.getByRole('heading', { name: 'May 2024' }).waitFor();
  await expectAccessible(app);
  await app.button('harbour.jpg').click();
  await app.page.getByRole('dialog', { name: 'Viewer' }).getByText('1280 × 960').waitFor();
  await expectAccessible(app);
  await app.button('Find similar').click();
  await expect.poll(() => sameResults().allInnerTexts()).toEqual(['harbour.jpg']);
});

test('searches by a dropped picture, and by a region of it', async () => {
  // Two photos side by side: only the region can tell which is meant.
  const { harbour, alone } = album.pictures;
  const rowBytes = SIZE.width * 3;
  const rows = Array.from({ length: SIZE.height }, (_, y) =>
    [harbour, alone].map(({ data }) => data.subarray(y * rowBytes, (y + 1) * rowBytes)),
  );
  const both = join(album.home, 'both.png');
  writeFileSync(both, await png({ width: 2 * SIZE.width, height: SIZE.height, data: Buffer.concat(rows.flat()) }));
  const part = join(album.home, 'part.jpg');
  writeFileSync(part, await jpeg(crop(album.pictures.meadow, { x: 0, y: 0, width: 1100, height: 850 })));

  await app.drop(part);
  await expect.poll(() => sameResults().allInnerTexts()).toContain('meadow.jpg');
  await expectAccessible(app);

  await app.drop(both);
  await sees('both.png');
  const { x, y, width, height } = await boxOf(app.page.getByRole('img', { name: 'What is searched for' }));
  await app.page.mouse.move(x + width * 0.53, y + height * 0.05);
  await app.page.mouse.down();
  await app.page.mouse.move(x + width * 0.97, y + height * 0.95, { steps: 4 });
  await app.page.mouse.up();
  await app.button('Search for the whole picture').waitFor();
  await expect.poll(async () => (await sameResults().allInnerTexts()).sort()).toEqual(['alone copy.jpg', 'alone.jpg']);
});

test('searches by a pasted picture', async () => {
  // The event, and not the real clipboard, which belongs to whoever runs the tests.
  await app.page.evaluate(
    (bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([bytes as Uint8Array<ArrayBuffer>], 'image.jpg'));
      document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    },
    await jpeg(album.pictures.harbour),
  );
  await expect.poll(() => sameResults().allInnerTexts()).toContain('harbour.jpg');
});

test('says why a dropped file can’t be searched for', async () => {
  await app.drop(join(album.folder, 'broken.jpg'));
  await sees('This picture can’t be searched for');
  await expectAccessible(app);
});

test('lists skipped files and the shortcuts', async () => {
  await app.goTo('Skipped');
  await app.page.getByText('broken.jpg', { exact: true }).waitFor();
  await expectAccessible(app);
  await press('?');
  await app.page.getByRole('dialog', { name: 'Keyboard shortcuts' }).getByText('Make keeper').waitFor();
  await expectAccessible(app);
  await press('Escape');
});

test('protects a folder, so that nothing in it is marked', async () => {
  await app.goTo('Duplicates');
  await showOnly('');
  await app.chooseFromMenu(app.button('Options for Pictures'), 'Protect from removal');
  await sees(/^Protected/);
  await app.button('Nothing is marked').waitFor();
  await app.chooseFromMenu(app.button('Options for Pictures'), 'Protect from removal');
  await app.button(/^Remove 2 files/).click();
  await app.button('Move 2 files to Recently Removed').click();
  await sees('Moved 2 files');
});

test('remembers everything after a restart', async () => {
  await app.goTo('Settings');
  await app.page.getByRole('textbox', { name: 'Pattern to exclude' }).fill('*.gif');
  await app.button('Exclude').click();
  await sees('*.gif');
  await expectAccessible(app);
  await app.button('Dark').click();
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(990, 700));
  await expect.poll(() => app.page.evaluate('innerWidth')).toBeLessThanOrEqual(990);
  const width = await app.page.evaluate('innerWidth');
  await app.electron.close();

  app = await launch(album.home);
  await sees(/^1 group$/); // The crop. The dismissed pair stays dismissed.
  expect(await app.page.evaluate('[innerWidth, matchMedia("(prefers-color-scheme: dark)").matches]')).toEqual([
    width,
    true,
  ]);
  await app.goTo('Settings');
  await sees('*.gif');
});

test.runIf(process.platform === 'linux')('empties Recently Removed into the system trash', async () => {
  await app.goTo('Recently Removed');
  await sees('harbour-small.jpg');
  await expectAccessible(app);
  await app.button('Empty all…').click();
  await app.button('Send 2 files to the trash').click();
  await sees('Sent 2 files to the trash');
  expect(readdirSync(join(album.home, 'share/Trash/files'), { recursive: true }).join()).toContain('harbour-small.jpg');
});

test('pauses a scan and resumes it, and shows it on the taskbar', async () => {
  const taskbar = await app.electron.evaluateHandle(({ BrowserWindow }) => {
    const values: number[] = [];
    BrowserWindow.getAllWindows()[0].setProgressBar = (value) => void values.push(value);
    return values;
  });
  const bytes = await Promise.all(Array.from({ length: 30 }, (_, seed) => jpeg(scene(100 + seed))));
  // Pressed from inside the page the moment that it appears, because a fast machine is soon done.
  const paused = app.page.waitForFunction(() => {
    const button = document.querySelector<HTMLElement>('[aria-label=Pause]');
    button?.click();
    return button;
  });
  bytes.forEach((photo, index) => album.write(`new/${index}.jpg`, photo));
  await paused;
  await sees('Paused');
  await expectAccessible(app);
  await app.button('Resume').click();
  await sees('Watching · 39');
  await app.page.getByRole('region', { name: 'Scan' }).waitFor({ state: 'detached' });
  expect(Math.max(...(await taskbar.jsonValue()))).toBeGreaterThanOrEqual(0);
  await expect.poll(async () => (await taskbar.jsonValue()).at(-1)).toBe(-1);
});

test('shows a folder that has gone as offline, and keeps its photos', async () => {
  renameSync(album.folder, `${album.folder} unplugged`);
  await app.chooseFromMenu(app.button('Options for Pictures'), 'Rescan');
  await sees(/^Offline · /);
  await app.goTo('All photos');
  await app.button('alone copy.jpg').getByTitle('Offline').waitFor();
  await expectAccessible(app);
});
