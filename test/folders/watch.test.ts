import { appendFileSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import * as subscriptions from '../../core/folders/subscriptions.ts';
import type { LibraryEvent } from '../../core/library.ts';
import { TIMING } from '../../core/folders/watcher.ts';
import { album, eventually, picture } from './fixture.ts';

vi.mock('../../core/folders/subscriptions.ts', { spy: true });

async function watched(files: Record<string, number>) {
  const box = await album(files);
  await box.library.scanner.watch();
  const updates = () => box.events.flatMap((event) => (event.type === 'scanned' ? [event.summary] : []));
  const described = () => updates().reduce((sum, summary) => sum + summary.described, 0);
  const shows = (names: string[]) => eventually(() => expect(box.names()).toEqual(names));
  return { ...box, updates, described, shows };
}

it('notices added, changed, moved and deleted files', async () => {
  const { write, path, groups, ids, described, shows, events } = await watched({ 'a.jpg': 1, 'x/b.jpg': 2 });
  write('x/c.jpg', await picture(1));
  await eventually(() => expect(groups()).toEqual([['a.jpg', 'x/c.jpg']]));
  write('x/c.jpg', await picture(2));
  await eventually(() => expect(groups()).toEqual([['x/b.jpg', 'x/c.jpg']]));
  const before = ids();
  renameSync(path('x'), path('y'));
  renameSync(path('a.jpg'), path('y/d.jpg'));
  await shows(['y/b.jpg', 'y/c.jpg', 'y/d.jpg']);
  expect(ids()).toEqual({ 'y/b.jpg': before['x/b.jpg'], 'y/c.jpg': before['x/c.jpg'], 'y/d.jpg': before['a.jpg'] });
  rmSync(path('y/c.jpg'));
  await shows(['y/b.jpg', 'y/d.jpg']);
  expect(described()).toBe(2);
  expect(events.filter(({ type }) => type === 'error')).toEqual([]);
  expect(events).toContainEqual({ type: 'changed' });
});

it('keeps watching deep inside a tree that was moved in, and then renamed', async () => {
  const { write, path, shows } = await watched({ 'a.jpg': 1 });
  write('../outside/x/y/b.jpg', await picture(1));
  renameSync(path('../outside'), path('in'));
  await shows(['a.jpg', 'in/x/y/b.jpg']);
  write('in/x/y/c.jpg', await picture(1));
  await shows(['a.jpg', 'in/x/y/b.jpg', 'in/x/y/c.jpg']);
  renameSync(path('in'), path('on'));
  await shows(['a.jpg', 'on/x/y/b.jpg', 'on/x/y/c.jpg']);
  rmSync(path('on/x/y/b.jpg'));
  await shows(['a.jpg', 'on/x/y/c.jpg']);
});

it('waits for a file that is still being copied', async () => {
  const { write, shows, all, described, updates, library } = await watched({ 'a.jpg': 1 });
  // The copy stalls for as long as the test takes, but by the clock only for a moment.
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const bytes = await picture(2);
  const growing = write('b.jpg', '');
  for (const part of [bytes.subarray(0, 0), bytes.subarray(0, 5000)]) {
    appendFileSync(growing, part);
    vi.setSystemTime(statSync(growing).ctimeMs + 1000);
    expect(await library.scanner.scan()).toMatchObject({ photos: 1, skipped: 0 });
  }
  appendFileSync(growing, bytes.subarray(5000));
  await shows(['a.jpg', 'b.jpg']);
  await eventually(() => expect(updates().at(-1)?.photos).toBe(2));
  expect(all().some(({ facts }) => facts.damaged)).toBe(false);
  expect(described()).toBe(2);
});

it('lists a file that stays broken', async () => {
  const { write, skipped } = await watched({ 'a.jpg': 1 });
  write('b.jpg', 'never finished');
  await eventually(() => expect(Object.keys(skipped())).toEqual(['b.jpg']));
});

it('suspends a folder that vanishes, and resumes it', async () => {
  const { root, photos, library, write, shows, described } = await watched({ 'a.jpg': 1 });
  renameSync(photos, join(root, 'away'));
  await eventually(() => expect(library.counts()).toMatchObject({ photos: 1, offline: 1 }));
  renameSync(join(root, 'away'), photos);
  await eventually(() => expect(library.counts()).toMatchObject({ photos: 1, offline: 0 }));
  write('b.jpg', await picture(1));
  await shows(['a.jpg', 'b.jpg']);
  expect(described()).toBe(1);
});

it('watches an empty folder, and one that is added later', async () => {
  const { root, library, write, shows } = await watched({});
  write('a.jpg', await picture(1));
  await shows(['a.jpg']);
  mkdirSync(join(root, 'more'));
  library.folders.add([join(root, 'more')]);
  await library.scanner.scan();
  writeFileSync(join(root, 'more/b.jpg'), await picture(1));
  await shows(['../more/b.jpg', 'a.jpg']);
});

it('follows a move between two added folders', async () => {
  const { library, write, path, shows, ids, described } = await watched({ 'a.jpg': 1, 'b.jpg': 2 });
  library.folders.add([dirname(write('../more/notes.txt', 'words'))]);
  await library.scanner.scan();
  const before = ids();
  renameSync(path('b.jpg'), path('../more/b.jpg'));
  await shows(['../more/b.jpg', 'a.jpg']);
  expect(ids()['../more/b.jpg']).toBe(before['b.jpg']);
  expect(described()).toBe(2);
});

/** Shortens the waits, and puts a stand-in in the place of the system's reports. */
function subscribeWith(standIn: typeof subscriptions.subscribe, timing = { rescan: 200, rescanUnwatchable: 200 }) {
  const usual = { ...TIMING };
  Object.assign(TIMING, { checkFolders: 50, ...timing });
  const spy = vi.mocked(subscriptions.subscribe).mockClear().mockImplementation(standIn);
  onTestFinished(() => (spy.mockReset(), void Object.assign(TIMING, usual)));
  return spy;
}
const silent = async () => ({ unsubscribe: async () => {} });
const errorsIn = (events: LibraryEvent[]) => events.flatMap((event) => (event.type === 'error' ? [event.message] : []));

it('rescans a folder that sends no reports, without subscribing again', async () => {
  const spy = subscribeWith(silent);
  const { write, shows, events } = await watched({ 'a.jpg': 1 });
  write('b.jpg', await picture(1));
  await shows(['a.jpg', 'b.jpg']);
  expect(spy).toHaveBeenCalledOnce();
  expect(errorsIn(events)).toEqual([]);
});

it('rescans a folder that cannot be watched, and says so once', async () => {
  subscribeWith(() => Promise.reject(new Error('No space left')));
  const { write, shows, events } = await watched({ 'a.jpg': 1 });
  write('b.jpg', await picture(1));
  await shows(['a.jpg', 'b.jpg']);
  expect(errorsIn(events)).toEqual([expect.stringMatching(/cannot be watched.*No space left/)]);
});

it('looks and subscribes again when reports were lost', async () => {
  const spy = subscribeWith(silent, { rescan: Infinity, rescanUnwatchable: Infinity });
  const { write, shows } = await watched({ 'a.jpg': 1 });
  write('b.jpg', await picture(1));
  spy.mock.calls[0][1].onBroken();
  await shows(['a.jpg', 'b.jpg']);
  expect(spy).toHaveBeenCalledTimes(2);
});

it.runIf(process.platform === 'linux')('says when a tree that was moved in cannot be watched', async () => {
  const { write, path, shows, events } = await watched({ 'a.jpg': 1 });
  vi.mocked(subscriptions.subscribe).mockRejectedValueOnce(new Error('No space left'));
  write('../outside/x/b.jpg', await picture(1));
  renameSync(path('../outside'), path('in'));
  await shows(['a.jpg', 'in/x/b.jpg']);
  expect(errorsIn(events)).toEqual([expect.stringContaining(`${path('in')} cannot be watched`)]);
});

it.skipIf(process.platform === 'win32')('names its backend, and takes doubled separators out of reports', async () => {
  const { default: parcel } = await import('@parcel/watcher');
  const spy = vi.spyOn(parcel, 'subscribe').mockImplementation(silent);
  onTestFinished(() => spy.mockRestore());
  const onReports = vi.fn();
  await subscriptions.subscribe('/', { onReports, onBroken: vi.fn() });
  const [[, report, options]] = spy.mock.calls;
  report(null, [{ type: 'delete', path: '//safe/a.jpg' }]);
  expect(onReports).toHaveBeenCalledWith([{ type: 'delete', path: '/safe/a.jpg' }]);
  expect(options?.backend).toMatch(/inotify|fs-events/);
});

it("notices Capture One's settings, two folders below their photo", async () => {
  const { write, library, scan } = await watched({ 'a.jpg': 1, 'b.jpg': 1 });
  write('CaptureOne/Settings166/a.jpg.cos', 'one');
  write('CaptureOne/Settings166/b.jpg.cos', 'one');
  await scan();
  expect(library.groups.totals().marked).toBe(1);
  write('CaptureOne/Settings166/b.jpg.cos', 'two');
  await eventually(() => expect(library.groups.totals().marked).toBe(0));
});
