// The command as a user gets it: packed from a built checkout, and installed outside it.
import { execSync, spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { makeAlbum, type Album } from '../e2e/album.ts';
import { writeFormats } from './formats.ts';

let album: Album;
let installed: string;

beforeAll(async () => {
  album = await makeAlbum();
  const options = { cwd: album.home, encoding: 'utf8', stdio: 'pipe' } as const;
  execSync(`npm pack --ignore-scripts "${join(import.meta.dirname, '../..')}"`, options);
  execSync(`npm install --prefix . --prefer-offline ./twinlens-${manifest.version}.tgz`, options);
  installed = join(album.home, 'node_modules/twinlens');
});
afterAll(() => album?.remove());

/** Through a shell, which finds the command as the user's does. */
function twinlens(command: string, env = {}) {
  const PATH = [join(album.home, 'node_modules/.bin'), dirname(process.execPath)].join(delimiter);
  const options = { cwd: album.home, env: { ...process.env, PATH, ...env }, shell: true, encoding: 'utf8' } as const;
  return spawnSync(`twinlens ${command} --library library.db --json`, options);
}

function json(command: string) {
  const { status, stdout, stderr } = twinlens(command);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

test('holds the notices, and neither the window nor the sources', () => {
  expect(readdirSync(installed)).toContain('THIRD-PARTY-NOTICES.md');
  expect(readdirSync(join(installed, 'dist'))).not.toContain('renderer');
  expect(readdirSync(join(installed, 'core'), { recursive: true })).toEqual([
    'vlad',
    join('vlad', 'default-model.bin'),
  ]);
});

test('scans every format, and lists the groups', async () => {
  const names = await writeFormats(join(album.folder, 'formats'));
  expect(json('scan Pictures')).toMatchObject({ photos: album.photos + names.length, skipped: 1 });
  const photos: { path: string }[] = json('groups').groups.flatMap((group: { photos: object[] }) => group.photos);
  expect(photos.find(({ path }) => basename(path) === 'harbour-small.jpg')).toMatchObject({
    relation: 'copy',
    of: join(album.folder, 'harbour.jpg'),
    suggestion: 'remove',
  });
});

test('says that a Node is too old', () => {
  const oldNode = `Object.defineProperties(process.versions, { node: { value: '22.12.0' }, napi: { value: '9' } })`;
  expect(
    twinlens('groups', { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(oldNode)}` }),
  ).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^twinlens: Node 22.12.0 is too old\. Install Node 24.*\n$/),
  });
});
