import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import type { Bridge } from '../../electron/contract.ts';
import { expectAccessible } from './accessibility.ts';
import { makeAlbum, type Album } from './album.ts';
import { commandLine, launch, type App } from './app.ts';

declare const twinlens: Bridge;

let album: Album;
let app: App;

beforeAll(async () => {
  album = await makeAlbum();
  app = await launch(album.home);
  await app.button('Choose folders…').waitFor();
});
afterAll(async () => {
  await app?.electron.close();
  album?.remove();
});

const call = (...request: Parameters<Bridge['call']>) => app.page.evaluate((all) => twinlens.call(...all), request);
const loads = (url: string) =>
  app.page.evaluate(
    (src) =>
      Object.assign(new Image(), { src })
        .decode()
        .then(
          () => true,
          () => false,
        ),
    url,
  );

test('adds a folder that is dropped, but none that the page only names', async () => {
  const named = await app.page.evaluate((path) => twinlens.addDropped([new File([], path)]), album.folder);
  expect(named).toHaveProperty('error');
  await app.drop(album.folder);
  await app.page.getByText(`Watching · ${album.photos}`).waitFor();
});

test('runs the page isolated and sandboxed, with nothing of Node', async () => {
  const preferences = await app.electron.evaluate(({ BrowserWindow }) =>
    // @ts-expect-error -- Electron has it, but doesn't declare it.
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({
    contextIsolation: true,
    sandbox: true,
    nodeIntegration: false,
    webSecurity: true,
  });
  expect(await app.page.evaluate('[typeof require, typeof process, Object.keys(twinlens)]')).toEqual([
    'undefined',
    'undefined',
    ['call', 'addDropped', 'onEvent'],
  ]);
});

test('runs no inline script', async () => {
  const directive = await app.page.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective));
        document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
      }),
  );
  expect(directive).toBe('script-src-elem');
  expect(await app.page.evaluate('window.ran')).toBeUndefined();
});

test('serves pictures by id, and no file by its path', async () => {
  const photo = join(album.folder, 'harbour.jpg');
  expect([await loads('/thumbnail/1'), await loads('/picture/1/200')]).toEqual([true, true]);
  const escape = `/assets/${'..%2f'.repeat(12)}${encodeURIComponent(photo)}`;
  for (const url of [pathToFileURL(photo).href, `twinlens://app${photo}`, escape, '/thumbnail/999999']) {
    expect(await loads(url), url).toBe(false);
  }
});

test('refuses calls that take a path, and wrong arguments', async () => {
  const path = join(album.folder, 'harbour.jpg');
  expect(await call('photos', 'withIds', [[1]])).toHaveProperty('value.length', 1);
  expect(await call('folders', 'add', [[album.home]])).toEqual({ error: 'There is no call folders.add.' });
  expect(await call('search', 'similar', [{ image: { path }, top: 1 }])).toHaveProperty('error');
  expect(await call('desktop', 'openPhoto', [path])).toHaveProperty('error');
  expect(await call('desktop', 'revealFolder', [album.home])).toHaveProperty('error');
  expect(await call('desktop', 'revealSkipped', [path])).toHaveProperty('error');
  expect(await call('scanner', 'scan', [album.home])).toHaveProperty('error');
});

test('lets a second launch end at once', async () => {
  const { executablePath, args, env } = commandLine(album.home);
  const [code] = await once(spawn(executablePath, args, { env, stdio: 'ignore' }), 'exit');
  expect([code, app.electron.windows().length]).toEqual([0, 1]);
});

test('keeps a log', async () => {
  const logs = await app.electron.evaluate(({ app }) => app.getPath('logs'));
  expect(readFileSync(join(logs, 'main.log'), 'utf8')).toContain('on Electron');
});

test('reaches no server, opens no window and goes nowhere', async () => {
  let requests = 0;
  const server = createServer((_, response) => response.end(String(++requests))).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;

  await expect(app.page.evaluate((url) => fetch(url, { mode: 'no-cors' }), url)).rejects.toThrow();
  expect(await loads(url)).toBe(false);
  // The session refuses too, where the page's policy doesn't apply.
  await expect(app.electron.evaluate(({ net }, url) => net.fetch(url), url)).rejects.toThrow('BLOCKED');
  expect(await app.page.evaluate((url) => window.open(url) === null, url)).toBe(true);

  await app.electron.evaluate(({ BrowserWindow }, url) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    void webContents.executeJavaScript(`location.href = ${JSON.stringify(url)}`);
    return new Promise((resolve) => webContents.once('will-navigate', () => resolve(undefined)));
  }, url);
  expect([await app.page.evaluate('location.href'), requests]).toEqual(['twinlens://app/', 0]);
});

test('says why a library can’t be opened, and leaves the file alone', async () => {
  await app.electron.close();
  const file = join(album.home, 'notes.txt');
  const notes = 'Not a library. '.repeat(100);
  writeFileSync(file, notes);
  app = await launch(album.home, file);
  await app.page.getByText('Your library could not be opened').waitFor();
  await expectAccessible(app);
  expect(readFileSync(file, 'utf8')).toBe(notes);
});
