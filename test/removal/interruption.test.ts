import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { before, fault, FAULTS, noHardLinks, otherDrive, systemError, withHooks } from './faults.ts';
import { filesIn, heldIn, PAIR, scanned, smaller } from './fixture.ts';

const WITH_SIDECAR = { ...PAIR, 'a.xmp': 'edits', 'b/copy.xmp': 'edits' };
const FILES = { ...WITH_SIDECAR, 'c.jpg': smaller };
const KILLED_COMMAND = fileURLToPath(new URL('killed-command.ts', import.meta.url));

/** Interrupts at the first write, the second, and so on. Each time, undo must bring back the folder as it was. */
async function atEveryWrite(
  { removal, library, photos, root }: Awaited<ReturnType<typeof scanned>>,
  interrupt: (at: number) => Promise<boolean>,
) {
  const files = filesIn(photos);
  let at = 0;
  for (let struck = true; struck; at++) {
    struck = await interrupt(at);
    const everywhere = Object.values({ ...filesIn(photos), ...filesIn(join(root, 'drive')) });
    expect(everywhere, `write ${at}`).toEqual(expect.arrayContaining(Object.values(files)));
    await library.scanner.scan();
    expect((await removal.undo()).refused, `write ${at}`).toEqual([]);
    expect(filesIn(photos), `write ${at}`).toEqual(files);
    expect(filesIn(join(root, 'drive')), `write ${at}`).toEqual({});
    expect(removal.history().filter(({ state }) => state !== 'restored')).toEqual([]);
  }
  expect(at).toBeGreaterThan(4);
}

describe.for(['one drive', 'two drives', 'two drives without hard links'])('on %s', (drives) => {
  test.for(FAULTS)('%s at any write of a clean-up or its undo loses nothing', async (kind) => {
    // Each move between drives is a dozen writes, so fewer files go that way.
    const box = await scanned({ 'one drive': FILES, 'two drives': WITH_SIDECAR }[drives] ?? PAIR);
    const drive = join(box.root, 'drive');
    const quarantine = drives === 'one drive' ? undefined : drive;
    const hooks = [otherDrive(drive), ...(drives.includes('links') ? [noHardLinks] : [])];
    const clean = () => box.removal.clean({ quarantine });

    await atEveryWrite(box, async (at) => {
      const failure = fault(kind, at);
      await withHooks([failure, ...hooks], clean).catch((error) => expect(error.name).toBe('UserError'));
      return failure.struck();
    });
    await atEveryWrite(box, async (at) => {
      const failure = fault(kind, at);
      await withHooks(hooks, clean);
      await withHooks([failure, ...hooks], () => box.removal.undo());
      return failure.struck();
    });
  });
});

// Windows doesn't report the signal that ended a process.
test.skipIf(process.platform === 'win32').for([
  ['clean', 'one drive'],
  ['undo', 'one drive'],
  ['clean', 'two drives'],
  ['undo', 'two drives'],
])('kill -9 at any write of %s on %s loses nothing', async ([command, drives]) => {
  const box = await scanned(drives === 'one drive' ? FILES : PAIR);
  const quarantine = drives === 'one drive' ? undefined : join(box.root, 'drive');
  await atEveryWrite(box, async (at) => {
    if (command === 'undo') await box.removal.clean({ quarantine });
    const args = [KILLED_COMMAND, box.file, command, String(at), ...(quarantine ? [quarantine] : [])];
    const { signal, status, stderr } = spawnSync(process.execPath, args);
    if (!signal) expect(status, String(stderr)).toBe(0);
    return signal === 'SIGKILL';
  });
});

test('a permission error refuses that file, says why, and the rest go', async () => {
  const { removal, path } = await scanned(FILES);
  const denied = before(
    ({ name }) => name === 'rename',
    () => {
      throw systemError('EACCES');
    },
  );
  expect(await withHooks([denied], () => removal.clean())).toMatchObject({
    removed: [path('c.jpg')],
    refused: [{ path: path('b/copy.jpg'), reason: "It can't be moved. Permission denied" }],
  });
});

test('nothing moves when the journal cannot be written', async () => {
  const { removal, sql, photos } = await scanned(FILES);
  const files = filesIn(photos);
  sql(`CREATE TRIGGER full BEFORE INSERT ON journal BEGIN SELECT RAISE(ABORT, 'disk is full'); END`);
  await expect(removal.clean()).rejects.toThrow('disk is full');
  expect(filesIn(photos)).toEqual(files);
});

test('files that moved just before the journal failed are in the history, and come back', async () => {
  const { removal, sql, photos, bin } = await scanned(FILES);
  const files = filesIn(photos);
  sql(`CREATE TRIGGER full BEFORE UPDATE ON journal BEGIN SELECT RAISE(ABORT, 'disk is full'); END`);
  await expect(removal.clean()).rejects.toThrow('disk is full');
  expect(heldIn(bin)).toHaveLength(3);
  sql('DROP TRIGGER full');
  expect((await removal.plan()).refused).toEqual([]);
  expect(removal.history()).toMatchObject([{ state: 'restorable', photos: 2 }]);
  await removal.undo();
  expect(filesIn(photos)).toEqual(files);
});
