import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import * as fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { rectangle } from '../../cli/browse-commands.ts';
import { album, eventually, picture } from '../folders/fixture.ts';
import { CLI, sandbox } from '../support/library.ts';

it('scans, and lists groups and skipped files as JSON, CSV and text', async () => {
  const { write, path, json, run } = sandbox();
  for (const name of ['a.jpg', 'safe/b\u00e9.jpg']) write(name, await picture(1));
  write('broken.jpg', '');
  expect(await json('scan', 'photos', '--protect', 'photos/safe')).toEqual({
    photos: 2,
    videos: 0,
    described: 1,
    skipped: 1,
    offline: 0,
  });
  const keeper = path('safe/b\u00e9.jpg');
  expect((await json('groups')).groups).toMatchObject([
    {
      kind: 'duplicates',
      photos: [
        { path: keeper, relation: 'keeper', suggestion: 'keep' },
        { path: path('a.jpg'), relation: 'identical', of: keeper, suggestion: 'remove' },
      ],
    },
  ]);
  expect((await run('groups', '--csv')).stdout.trim().split('\n')).toHaveLength(3);
  expect((await run('groups')).stdout).toMatch(/remove +identical +\S+a\.jpg[^]*Removing 1 marked file/);
  expect(await json('skipped')).toEqual({
    skipped: [{ path: path('broken.jpg'), reason: expect.any(String), code: 'empty' }],
  });
});

it('finds similar photos for each image, in the order asked', async () => {
  const { scan, write, path, json, run } = await album({ '1.jpg': 1, '2.jpg': 2, '3.jpg': 3 });
  await scan();
  const outside = write('../query.jpg', await picture(3));
  const { results } = await json('similar', 'query.jpg', 'photos/1.jpg', '--top', '2', '--region', '20,20,280,200');
  expect(results).toMatchObject([
    { query: outside, matches: [{ path: path('3.jpg') }, { score: expect.any(Number) }] },
    { query: path('1.jpg'), matches: [{ path: path('1.jpg') }, {}] },
  ]);
  expect(await run('similar', 'missing.jpg')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/missing\.jpg.*No such file/),
  });
});

it('changes folders, exclusions and settings', async () => {
  const { scan, path, photos, json } = await album({ 'a.jpg': 1, 'x/a.jpg': 1, 'y/a.jpg': 1 });
  await scan();
  expect(
    await json('settings', '--keeper-rules', 'folder,oldest', '--prefer', 'photos/x', '--mark-across-drives'),
  ).toMatchObject({
    keeperRules: ['folder', 'oldest'],
    preferredFolders: [path('x')],
    markAcrossDrives: true,
  });
  expect((await json('groups')).groups[0].photos[0].path).toBe(path('x/a.jpg'));
  expect(await json('exclude', './photos/y', '*.gif')).toEqual({ exclusions: [path('y'), '*.gif'] });
  expect(await json('protect', 'photos/x')).toMatchObject({
    folders: [{ path: photos, photos: 2 }],
    protected: [path('x')],
  });
  expect(await json('unexclude', path('y'))).toEqual({ exclusions: ['*.gif'] });
  expect((await json('unprotect', 'photos/x')).protected).toEqual([]);
  expect((await json('forget', 'photos')).folders).toEqual([]);
  expect(await json('settings', '--no-prefer')).toMatchObject({ preferredFolders: [], markAcrossDrives: true });
});

it('ends with 2 for wrong usage and 1 for a failure, and prints no result', async () => {
  const { run, file, write } = sandbox();
  const wrong = [['frobnicate'], ['similar'], ['similar', 'a.jpg', '--top', '0'], ['groups', '--csv', '--json']];
  for (const args of wrong) expect(await run(...args)).toMatchObject({ status: 2, stdout: '' });
  expect(await run('scan', '--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('--protect') });
  expect(existsSync(file)).toBe(false);

  write(file, 'Not a library');
  expect(await run('scan', 'photos')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/not a Twinlens/),
  });
  expect(readFileSync(file, 'utf8')).toBe('Not a library');
  expect(await sandbox().run('scan', 'no\u001b[2Jwhere', '--json')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^twinlens: The folder .*no\\x1b\[2Jwhere does not exist\.\n$/),
  });
});

it.skipIf(process.platform === 'win32')('watches, with a line for each update, until interrupted', async () => {
  const { write, photos, file } = sandbox();
  write('a.jpg', await picture(1));
  const child = spawn(process.execPath, [CLI, 'watch', photos, '--json', '--library', file]);
  onTestFinished(() => void child.kill('SIGKILL'));
  const lines: unknown[] = [];
  createInterface(child.stdout).on('line', (line) => lines.push(JSON.parse(line)));
  await eventually(() => expect(lines).toHaveLength(1));
  write('b.jpg', await picture(2));
  await eventually(() => expect(lines).toHaveLength(2));
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(lines).toEqual([1, 2].map((count) => ({ photos: count, videos: 0, described: 1, skipped: 0, offline: 0 })));
});

it('parses a region, and nothing else', async () => {
  const [start, length] = [fc.nat(1e5), fc.integer({ min: 1, max: 1e5 })];
  const region = fc.record({ x: start, y: start, width: length, height: length });
  await fc.assert(
    fc.property(region, (r) => void expect(rectangle([r.x, r.y, r.width, r.height].join())).toEqual({ ...r })),
    { seed: 1 },
  );
  for (const text of ['', '1,2,3', '1,2,0,4', '-1,2,3,4', '1,2,3,4,5', 'a,b,c,d'])
    expect(() => rectangle(text)).toThrow();
});
