// Settings, Skipped, and what the window has of the desktop: the theme, the menus, dropping and pasting.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { COMMANDS } from '../../electron/commands.ts';
import { makeAlbum, type Album } from './album.ts';
import { launch, type App } from './app.ts';

const BROKEN = [1, 2].map((number) => `${'Long '.repeat(20)}${number}${' name'.repeat(20)}.jpg`);

let album: Album;
let app: App;

beforeAll(async () => {
  album = await makeAlbum();
  for (const name of BROKEN) album.write(name, new TextEncoder().encode(name));
  app = await launch(album.home);
  await app.button('Choose folders…').waitFor();
  await app.drop(album.folder);
  await app.button(/^Remove \d+ files/).waitFor();
});
afterEach(async ({ task }) => {
  if (task.result?.state === 'fail') console.log(await app.page.locator('body').ariaSnapshot());
  expect(app.errors).toEqual([]);
});
afterAll(async () => {
  await app?.electron.close();
  album?.remove();
});

const sees = (text: string | RegExp) => app.page.getByText(text).first().waitFor();
const shows = (view: string) => app.page.getByRole('heading', { level: 1, name: view }).waitFor();
const patternField = () => app.page.getByRole('textbox', { name: 'Pattern to exclude' });
const clickMenu = (id: string) =>
  app.electron.evaluate(({ Menu }, id) => Menu.getApplicationMenu()?.getMenuItemById(id)?.click(), id);

async function protect(name: string) {
  mkdirSync(join(album.folder, name));
  await app.answerDialog(join(album.folder, name));
  await app.button('Protect a folder…').click();
  await app.button(new RegExp(`^Take off the list: .*${name}$`)).waitFor();
}

test('unprotects one folder on a double click', async () => {
  await app.goTo('Settings');
  for (const name of ['first', 'second']) await protect(name);
  const entries = app.page.getByRole('region', { name: 'Protected folders' }).getByRole('listitem');
  await entries.first().getByRole('button').hover();
  // The second press comes once the next folder has moved under the pointer.
  for (const clickCount of [1, 2]) {
    await app.page.mouse.down({ clickCount });
    await app.page.mouse.up({ clickCount });
    await expect.poll(() => entries.count()).toBe(1);
  }
  await protect('third');
  expect(await entries.allInnerTexts()).toEqual(['second', 'third'].map((name) => join(album.folder, name)));
});

test('says when an exclusion matches nothing, and refuses one that never could', async () => {
  await patternField().fill('Screnshots');
  await patternField().press('Enter');
  await sees('No photo in the library matches “Screnshots”');
  await patternField().fill('../Scans');
  await patternField().press('Enter');
  await sees('“../Scans” could never match');
  expect(app.errors.splice(0)).toHaveLength(1);
  expect(await app.page.getByRole('region', { name: 'Exclusions' }).getByRole('listitem').count()).toBe(1);
});

test('changes the theme at once, in the window and on the desktop', async () => {
  const background = () => app.page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  for (const [theme, colour] of Object.entries({ Dark: 'rgb(27, 27, 29)', Light: 'rgb(255, 255, 255)' })) {
    await app.button(theme).click();
    await expect.poll(background).toBe(colour);
  }
  await app.button('System').click();
  await expect.poll(() => app.electron.evaluate(({ nativeTheme }) => nativeTheme.themeSource)).toBe('system');
});

test('shows the whole of long names in Skipped, and reveals the file that was asked for', async () => {
  await app.goTo('Skipped');
  const name = app.page.getByText(BROKEN[1], { exact: true });
  expect(await name.evaluate((it) => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight)).toBe(
    true,
  );
  const revealed = await app.electron.evaluateHandle(({ shell }) => {
    const paths: string[] = [];
    shell.showItemInFolder = (path) => void paths.push(path);
    return paths;
  });
  await app.button('Show in folder').nth(1).click();
  await expect.poll(() => revealed.jsonValue()).toEqual([join(album.folder, BROKEN[1])]);
});

test('pages through Skipped without dropping the focus', async () => {
  for (let at = 10; at < 50; at++) album.write(`z${at}.jpg`, new TextEncoder().encode(`Not a picture: ${at}`));
  await sees('43 files could not be read');
  for (const key of ['PageDown', 'PageDown', 'End']) await app.page.keyboard.press(key);
  await sees('z49.jpg');
  expect(await app.page.evaluate(() => document.activeElement?.ariaLabel)).toBe('Skipped files');
});

test('shows in the menus the keys that work, and each does what its item does', async () => {
  const items = await app.electron.evaluate(({ Menu }) =>
    (Menu.getApplicationMenu()?.items ?? [])
      .flatMap(({ submenu }) => submenu?.items ?? [])
      .filter(({ id, accelerator }) => id && accelerator)
      .map(({ id, label, accelerator }) => ({ id, label, accelerator: String(accelerator) })),
  );
  for (const { id, accelerator } of items) expect(COMMANDS[id].keys).toContain(accelerator);
  const keys = Object.values(COMMANDS).flatMap(({ keys }) => keys);
  expect(keys).toEqual([...new Set(keys)]);

  const views = items.filter(({ id }) => COMMANDS[id].section === 'Go to' && !COMMANDS[id].label.endsWith('…'));
  expect(views.length).toBeGreaterThan(6);
  for (const { label, accelerator } of views) {
    await app.page.keyboard.press(accelerator.replace('CmdOrCtrl', 'ControlOrMeta'));
    await shows(label);
  }
  for (const { id, label } of views) {
    await clickMenu(id);
    await shows(label);
  }
});

test('leaves typing, undoing and pasting text to a field', async () => {
  await app.goTo('Settings');
  await patternField().fill('');
  await patternField().pressSequentially('skx?');
  expect(await patternField().inputValue()).toBe('skx?');
  await clickMenu('undo');
  await expect.poll(() => patternField().inputValue()).not.toBe('skx?');
  await patternField().evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'Scans');
    field.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  await shows('Settings');
});

// On Xvfb, whose clipboard is the tests' own.
test.runIf(process.env.TWINLENS_OWN_DISPLAY)('searches for the picture on the system’s clipboard', async () => {
  await app.goTo('Skipped');
  await app.electron.evaluate(
    ({ clipboard, nativeImage }, path) => clipboard.writeImage(nativeImage.createFromPath(path)),
    join(album.folder, 'street.jpg'),
  );
  await app.page.keyboard.press('ControlOrMeta+v');
  await app.page.getByRole('region', { name: 'The same photo' }).getByText('street.jpg').waitFor();
});

test('searches for a picture that is dropped on the viewer', async () => {
  await app.goTo('All photos');
  await app.button('alone.jpg').click();
  await app.drop(join(album.folder, 'meadow-crop.jpg'));
  await app.page.getByRole('region', { name: 'The same photo' }).getByText('meadow.jpg').waitFor();
  expect(await app.page.getByRole('dialog').count()).toBe(0);
});

test('brings back onto the screen a window that was on another', async () => {
  await app.electron.close();
  const file = join(album.home, 'app/window-state.json');
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), x: 20_000, y: -9000 }));
  app = await launch(album.home);
  const [bounds, area] = await app.electron.evaluate(({ BrowserWindow, screen }) => {
    const bounds = BrowserWindow.getAllWindows()[0].getBounds();
    return [bounds, screen.getDisplayMatching(bounds).bounds];
  });
  expect([bounds.x + bounds.width <= area.x + area.width + 1, bounds.y >= area.y]).toEqual([true, true]);
});
