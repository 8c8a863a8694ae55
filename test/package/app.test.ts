import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { copyFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { makeAlbum, type Album } from '../e2e/album.ts';
import { expectBinariesOf, filesInApp } from './binaries.ts';
import { writeFormats } from './formats.ts';
import { executable, launchPackaged, resources } from './packaged-app.ts';

let album: Album;
beforeAll(async () => void (album = await makeAlbum()));
afterAll(() => album?.remove());

test('has its fuses hardened', async () => {
  const wire = await getCurrentFuseWire(executable());
  const isOn = (fuse: keyof typeof FuseV1Options) => String.fromCharCode(wire[FuseV1Options[fuse]]) === '1';
  const off = ['RunAsNode', 'EnableNodeOptionsEnvironmentVariable', 'EnableNodeCliInspectArguments'] as const;
  const on = ['OnlyLoadAppFromAsar', 'EnableEmbeddedAsarIntegrityValidation'] as const;
  expect([...off, 'GrantFileProtocolExtraPrivileges' as const, ...on].filter(isOn)).toEqual(on);
});

test('holds this system’s binaries, the licences, and nothing for development', () => {
  const files = filesInApp(resources());
  expectBinariesOf(`${process.platform}-${process.arch}`, resources());
  // Loaded only for a video, and trimmed of its other builds.
  expect(files).toContain('/node_modules/mediabunny/dist/modules/src/index.js');
  const unwanted = Object.keys(manifest.devDependencies).map((name) => `/node_modules/${name}`);
  unwanted.push('/dist/cli', '/dist/core/vlad/training.js', '/test', '/build');
  expect(files.filter((file) => unwanted.includes(file))).toEqual([]);
  expect(readdirSync(resources())).toEqual(expect.arrayContaining(['LICENSE', 'THIRD-PARTY-NOTICES.md']));
});

test('reads every format, watches, searches, cleans up and undoes', async () => {
  const names = await writeFormats(join(album.folder, 'formats'));
  const app = await launchPackaged(album.home);
  const total = album.photos + names.length;
  await app.drop(album.folder);
  await app.page.getByText(`Watching · ${total}`).waitFor();
  await app.button(/^Remove 2 files/).waitFor();

  await app.goTo('All photos');
  await app.page.locator('[data-photo]').first().click();
  const viewer = app.page.getByRole('dialog', { name: 'Viewer' });
  const picture = viewer.locator('img[src*="picture/"]').first();
  const shown: string[] = [];
  for (let number = 1; number <= total; number++) {
    await viewer.getByText(`${number} of ${total}`).waitFor();
    await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(320);
    shown.push(await viewer.innerText());
    await app.page.keyboard.press(number < total ? 'ArrowRight' : 'Escape');
  }
  for (const name of names) expect(shown.join()).toContain(name);

  await app.drop(join(album.folder, 'harbour.jpg'));
  await app.page.getByRole('region', { name: 'The same photo' }).getByText('harbour.jpg').waitFor();

  await app.goTo('Duplicates');
  copyFileSync(join(album.folder, 'formats/generated.jxl'), join(album.folder, 'formats/generated copy.jxl'));
  const copy = join(album.folder, 'shared/harbour-small.jpg');
  const bytes = readFileSync(copy);
  await app.button(/^Remove 3 files/).click();
  await app.button('Move 3 files to Recently Removed').click();
  await app.button('Nothing is marked').waitFor();
  expect(existsSync(copy)).toBe(false);
  await app.button('Undo the clean-up').click();
  await app.button(/^Remove 3 files/).waitFor();
  expect(readFileSync(copy)).toEqual(bytes);

  expect(app.errors).toEqual([]);
  expect(await app.close()).toBe(0);
});
