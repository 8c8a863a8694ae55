// Reviewing by the shot and by the hundred. Each test goes on from where the last one ended.
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { resize } from '../../core/imaging/index.ts';
import { crop, jpeg, scene } from '../support/pictures.ts';
import { expectAccessible } from './accessibility.ts';
import { launch, type App } from './app.ts';

const PAIRS = 26;
const SHIFT = { x: 30, y: 20 };
const FRAME = { width: 1120, height: 840 };
const home = realpathSync.native(mkdtempSync(join(tmpdir(), 'twinlens-e2e-')));
const path = (name: string) => join(home, 'Pictures', name);
let app: App;

function write(name: string, bytes: Uint8Array) {
  mkdirSync(dirname(path(name)), { recursive: true });
  writeFileSync(path(name), bytes);
}

beforeAll(async () => {
  for (let pair = 0; pair < PAIRS; pair++) {
    const bytes = await jpeg(scene(100 + pair, { width: 320, height: 240 }));
    for (const name of [`p${pair}.jpg`, `inbox/p${pair}-b.jpg`]) write(name, bytes);
    if (pair === 7) write('inbox/p7-c.jpg', bytes);
  }
  const burst = scene(4, { width: 1280, height: 960 });
  for (const shot of [0, 1, 2, 3]) {
    const sharp = crop(burst, { x: SHIFT.x * shot, y: SHIFT.y * shot, ...FRAME });
    const frame = shot === 2 ? sharp : resize(resize(sharp, { width: 400, height: 300 }), FRAME);
    const bytes = await jpeg(frame, { exif: { DateTimeOriginal: `2023:08:02 10:15:0${shot}` } });
    write(`shot-${shot}.jpg`, bytes);
    if (shot > 0) continue;
    write('backup/shot-0-b.jpg', bytes);
    const part = crop(frame, { x: 200, y: 100, width: 700, height: 600 });
    write('shot-0-crop.jpg', await jpeg(part, { exif: { DateTimeOriginal: '2023:08:02 10:15:00' } }));
  }
  app = await launch(home);
  await app.resize(1500, 950);
  await app.answerDialog(path(''));
  await app.button('Choose folders…').click();
  await marks(PAIRS + 2);
  await app.page.getByRole('region', { name: 'Scan' }).waitFor({ state: 'detached' });
});
afterEach(async ({ task }) => {
  if (task.result?.state === 'fail') console.log(await app.page.locator('body').ariaSnapshot());
  expect(app.errors).toEqual([]);
});
afterAll(async () => {
  await app?.electron.close();
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
});

const card = (name: string) => app.page.getByRole('article', { name, exact: true });
const sees = (text: string | RegExp) => app.page.getByText(text).first().waitFor();
const marks = (count: number) => app.button(new RegExp(`^Remove ${count} file`)).waitFor();
const selected = (name: string) => app.button(`Select ${name}`).and(app.page.locator('[aria-current=true]')).waitFor();
const names = () => app.page.getByRole('article').getByRole('heading').allInnerTexts();
const UNDO = 'ControlOrMeta+z';

async function press(...keys: string[]) {
  for (const key of keys) await app.page.keyboard.press(key);
}

async function filter(name: string, groups: number) {
  await app.page.getByRole('searchbox').fill(name);
  await press('Enter');
  await sees(name ? new RegExp(`^${groups} of \\d+ groups$`) : new RegExp(`^${groups} groups$`));
}

test('fills a 1500x950 window with at least 20 pairs, and keeps the focus on Page Down', async () => {
  await press('g');
  const whollyShown = () =>
    app.page.locator('.tile').evaluateAll((tiles) => {
      const bottom = document.querySelector('footer')?.getBoundingClientRect().top ?? 0;
      return tiles.filter((tile) => tile.getBoundingClientRect().bottom <= bottom).length;
    });
  await expect.poll(whollyShown).toBeGreaterThanOrEqual(20);
  await expectAccessible(app);
  await press('g', 'PageDown', 'PageDown', 'PageDown');
  const focused = () => app.page.evaluate(() => document.activeElement?.closest('section')?.ariaLabel);
  await expect.poll(focused).toBe('Group 7');
});

test('decides all the groups of a filter in one step, which one undo takes back', async () => {
  await filter('p1', 11);
  await press('ControlOrMeta+a');
  await sees('11 groups ticked');
  await expectAccessible(app);
  await press('Shift+A');
  await sees('No group matches');
  await app.button('Nothing here is marked').waitFor();
  await press(UNDO);
  await sees('Undid keeping all in 11 groups');
  await marks(11);

  await sees(/^11 of/);
  await app.page.getByRole('checkbox', { name: 'Tick all groups' }).check();
  await app.answerDialog(path('inbox'));
  await app.button('Prefer a folder…').click();
  await app.button('Reviewed').click();
  await filter('p12', 1);
  await card('p12-b.jpg').getByText('Keeper', { exact: true }).waitFor();
  await press(UNDO);
  await sees('Undid preferring a folder for 11 groups');
  await app.button('To do').click();
  await filter('', PAIRS + 1);
});

test('takes an accepted group off the to-do list until it changes', async () => {
  await filter('p3', 1);
  await selected('p3.jpg');
  await press('y');
  await sees('No group matches');
  write('p3 again.jpg', readFileSync(path('p3.jpg')));
  await card('p3 again.jpg').waitFor();
  rmSync(path('p3 again.jpg'));
  await sees('No group matches');
  await press(UNDO);
  await selected('p3.jpg');
});

test('undoes one decision at a time, also after a restart, and goes to it', async () => {
  await filter('p5', 1);
  await selected('p5.jpg');
  await press('ArrowRight', 'p', 'k');
  await app.button('Undo keeping p5-b.jpg').waitFor();
  await app.electron.close();
  app = await launch(home);
  await app.resize(1500, 950);
  await app.goTo('Settings');
  await press(UNDO);
  await sees('Undid keeping p5-b.jpg');
  await selected('p5-b.jpg');
  await card('p5-b.jpg').getByText('Your keeper').waitFor();
  await press(UNDO);
  await card('p5.jpg').getByText('Keeper', { exact: true }).waitFor();
  expect(await app.page.getByText('Your keeper').count()).toBe(0);
});

test('takes a photo out by keyboard, and Settings takes that back', async () => {
  await filter('p7', 1);
  await selected('p7.jpg');
  await press('ArrowRight', 'Shift+N');
  await expect.poll(names).toEqual(['p7.jpg', 'p7-c.jpg']);
  await app.goTo('Settings');
  await sees('Taken out of the group of p7.jpg and 1 other');
  await expectAccessible(app);
  await app.button('Take back: p7-b.jpg').click();
  await app.goTo('Duplicates');
  await expect.poll(names).toHaveLength(3);
});

test('dismisses one group on a double click', async () => {
  await filter('p2', 7);
  await app.button('Not duplicates').first().dblclick();
  await sees('6 of 26 groups');
  await press(UNDO);
  await sees('7 of 27 groups');
});

test('exports what the filter shows, and says why it can’t', async () => {
  await filter('p9 ', 1);
  await app.answerDialog(join(home, 'groups.json'));
  await press('ControlOrMeta+Shift+e');
  await sees('Exported to groups.json');
  expect(JSON.parse(readFileSync(join(home, 'groups.json'), 'utf8')).groups).toHaveLength(1);
  await app.answerDialog(join(home, 'gone', 'groups.json'));
  await press('ControlOrMeta+Shift+e');
  await sees(/could not be saved as .*: its folder is not there/);
  expect(app.errors.splice(0)).toHaveLength(1);
});

test('rejects a shot with its copy, and no frame moves', async () => {
  const inOrder = [0, 1, 2, 3].map((shot) => `shot-${shot}.jpg`);
  await app.goTo('Similar shots');
  await expect.poll(names).toEqual(inOrder);
  await card('shot-0.jpg').getByText('JPEG, 1 copy, 1 edit').waitFor();
  await selected('shot-0.jpg');
  await press('x');
  await sees('4 shots · 2 files marked');
  await card('shot-0.jpg').getByText('(1 edit stays)').waitFor();
  await press('ArrowRight');
  await selected('shot-1.jpg');
  await press('ArrowLeft', 'Shift+X');
  await sees('4 shots · 3 files marked');
  expect(await names()).toEqual(inOrder);
  await press('k');
  await sees(/^4 shots$/);
});

test('leaves the selection where it is when Compare opens, and when the keeper changes there', async () => {
  const inCompare = (name: string) =>
    app.page.getByRole('dialog').getByRole('group', { name, exact: true }).and(app.page.locator('[aria-current=true]'));
  await card('shot-2.jpg').getByText('Sharpest', { exact: true }).waitFor();
  await app.button('Select shot-2.jpg').click();
  await press('Enter');
  await inCompare('shot-2.jpg').waitFor();
  await press('ArrowRight', 'p');
  await inCompare('shot-3.jpg').getByText('Your keeper').waitFor();
  await press('ControlOrMeta+Enter');
  await app.page.getByRole('dialog', { name: /^Remove \d+ files/ }).waitFor();
  await press('Escape', 'Shift+K');
  await sees('All reviewed');
  await app.button('Show all groups').click();
  await card('shot-3.jpg').getByRole('button', { name: 'Keep', pressed: true }).waitFor();
  await card('shot-2.jpg').getByRole('button', { name: 'Reject', pressed: true }).waitFor();
});

test('says when a mark has lapsed', async () => {
  appendFileSync(path('shot-1.jpg'), 'changed');
  await sees('1 file that you marked is no longer marked');
  await card('shot-1.jpg').getByText('it has changed since you marked it').waitFor();
  await expectAccessible(app);
  await app.button('Leave unmarked').click();
  await app.button('Leave unmarked').waitFor({ state: 'detached' });
});

test('surveys all frames, and zooms to the same spot of the scene in each', async () => {
  await app.button('Survey').click();
  const panes = app.page.getByRole('dialog', { name: 'Survey' }).locator('.pane');
  await expect.poll(() => panes.count()).toBe(4);
  await expectAccessible(app);
  await panes.first().hover();
  await press('z');
  /** The point of the scene in the middle of each pane. */
  const spots = () =>
    panes.evaluateAll(
      (panes, [shift, frame]) =>
        panes.map((pane, shot) => {
          const [outer, inner] = [pane, pane.querySelector('.picture')].map((one) => one.getBoundingClientRect());
          const scale = frame.width / inner.width;
          const [x, y] = [outer.x + outer.width / 2 - inner.x, outer.y + outer.height / 2 - inner.y];
          return { x: x * scale + shot * shift.x, y: y * scale + shot * shift.y };
        }),
      [SHIFT, FRAME] as const,
    );
  const spread = async () => {
    const [first, ...others] = await spots();
    return Math.max(...others.map(({ x, y }) => Math.hypot(x - first.x, y - first.y)));
  };
  await expect.poll(spread).toBeLessThan(5);
  await press('Escape');
});
