import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { before, otherDrive, withHooks } from './faults.ts';
import { another, filesIn, heldIn, membersOf, mirrored, original, PAIR, scanned, smaller } from './fixture.ts';

const isRename = ({ name }: { name: string }) => name === 'rename';

describe('a clean-up', () => {
  test('renames marked files into Recently Removed, which keeps their folders and is never scanned', async () => {
    const { library, removal, path, bin, names } = await scanned({ ...PAIR, 'edit.jpg': mirrored });
    const { ino } = fs.statSync(path('b/copy.jpg'));

    expect(await removal.clean()).toEqual({ cleanupId: 1, removed: [path('b/copy.jpg')], refused: [] });
    expect(names()).toEqual(['a.jpg', 'edit.jpg']);
    expect(heldIn(bin)).toEqual(['b/copy.jpg']);
    expect(fs.statSync(join(bin, Object.keys(filesIn(bin))[0])).ino).toBe(ino);
    expect(library.groups.totals().marked).toBe(0);
    expect(await library.scanner.scan()).toMatchObject({ photos: 2, described: 0, skipped: 0 });
  });

  test('is only shown by its plan, with the space that it would free', async () => {
    const { removal, photos, path } = await scanned(PAIR);
    const files = filesIn(photos);
    expect(await removal.plan()).toMatchObject({
      files: [{ path: path('b/copy.jpg'), stays: path('a.jpg'), companions: [] }],
      bytes: smaller.length,
      warnings: [],
    });
    expect(filesIn(photos)).toEqual(files);
    expect(removal.history()).toEqual([]);
  });

  test('takes only the files that were shown, and none that is not marked', async () => {
    const { removal, path, idOf } = await scanned({ ...PAIR, 'c/copy.jpg': smaller });
    expect(await removal.clean({ photoIds: [] })).toEqual({ cleanupId: null, removed: [], refused: [] });
    const { removed } = await removal.clean({ photoIds: [idOf('a.jpg'), idOf('c/copy.jpg')] });
    expect(removed).toEqual([path('c/copy.jpg')]);
  });

  test('promises no space for a file that has another hard link', async () => {
    const { removal, path, root } = await scanned(PAIR);
    fs.linkSync(path('b/copy.jpg'), join(root, 'backup.jpg'));
    expect(await removal.plan()).toMatchObject({ files: [{ bytes: 0 }], bytes: 0 });
  });

  test.runIf(process.platform === 'linux')('takes odd names there and back', async () => {
    const { library, removal, photos } = await scanned({ 'a.jpg': original, '[*] #%? 📷/e\u0301\n.jpg': smaller });
    const notUtf8 = Buffer.concat([Buffer.from(`${photos}/caf`), Buffer.of(0xe9), Buffer.from('.jpg')]);
    fs.writeFileSync(notUtf8, smaller);
    await library.scanner.scan();
    expect((await removal.clean()).removed).toHaveLength(2);
    expect(fs.existsSync(notUtf8)).toBe(false);
    expect((await removal.undo()).restored).toHaveLength(2);
    expect(fs.readFileSync(notUtf8).equals(smaller)).toBe(true);
  });

  test('goes through more files than one batch holds', async () => {
    const copies = Array.from({ length: 450 }, (_, index) => [`copies/${index % 7}/${index}.jpg`, smaller]);
    const { removal, photos, names } = await scanned({ 'a.jpg': original, ...Object.fromEntries(copies) });
    const files = filesIn(photos);
    await removal.clean();
    expect(names()).toEqual(['a.jpg']);
    expect(removal.history()).toMatchObject([{ photos: 450 }]);
    await removal.undo();
    expect(filesIn(photos)).toEqual(files);
  });
});

describe('at the moment of removal', () => {
  /** Other bytes, under the same size and date. */
  function alter(path: string) {
    const { atime, mtime } = fs.statSync(path);
    fs.writeFileSync(path, fs.readFileSync(path).fill(7, 2000, 2010));
    fs.utimesSync(path, atime, mtime);
  }
  const replace = (make: (copy: string, keeper: string) => void) => (keeper: string, copy: string) => {
    fs.rmSync(keeper);
    make(copy, keeper);
  };

  test.for<[string, (keeper: string, copy: string) => void, RegExp]>([
    ['the keeper is gone', (keeper) => fs.rmSync(keeper), /stays for it.*no longer there/],
    ['the keeper has changed', alter, /stays for it.*has changed/],
    ['the keeper is a symbolic link to the file', replace(fs.symlinkSync), /only a link/],
    ['the keeper is a hard link to the file', replace(fs.linkSync), /the same file/],
    ['the keeper is a folder', replace((_, keeper) => fs.mkdirSync(keeper)), /no longer a file/],
    [
      "the keeper's folder is a link to the file's",
      (keeper, copy) => {
        fs.rmSync(join(keeper, '..'), { recursive: true });
        fs.symlinkSync(join(copy, '..'), join(keeper, '..'));
      },
      /the same file/,
    ],
    [
      'the keeper is a cloud placeholder',
      (keeper) => [0, original.length].forEach((size) => fs.truncateSync(keeper, size)),
      /placeholder/,
    ],
    ['the file is gone', (_, copy) => fs.rmSync(copy), /^It is no longer there/],
    ['the file has changed', (_, copy) => alter(copy), /^It has changed/],
  ])('a file is refused, and the rest go, when %s', async ([, change, reason]) => {
    const { removal, path, bin } = await scanned({
      'a/x.jpg': original,
      'b/x.jpg': original,
      'c.jpg': another,
      'c copy.jpg': another,
    });
    const marked = (await removal.plan()).files.find((file) => file.path.endsWith('x.jpg')) ?? expect.unreachable();
    change(marked.stays, marked.path);
    expect(await removal.clean()).toMatchObject({
      removed: [path('c copy.jpg')],
      refused: [{ path: marked.path, reason: expect.stringMatching(reason) }],
    });
    expect(heldIn(bin)).toEqual(['c copy.jpg']);
  });

  test('a keeper that is offline does not count', async () => {
    const { library, removal, root, names } = await scanned({ 'copy.jpg': smaller });
    const drive = join(root, 'drive');
    fs.mkdirSync(drive);
    fs.writeFileSync(join(drive, 'a.jpg'), original);
    library.folders.add([drive]);
    await library.scanner.scan();
    fs.renameSync(drive, `${drive} unplugged`);
    expect((await removal.clean()).refused).toHaveLength(1);
    await library.scanner.scan();
    await removal.clean();
    expect(names()).toEqual(['copy.jpg']);
  });

  test('a keeper that is damaged does not count', async () => {
    const cut = original.subarray(0, original.length * 0.8);
    const { removal, names, sql } = await scanned({ 'a.jpg': cut, 'b.jpg': cut });
    sql(`UPDATE members SET suggestion = 'remove' WHERE position = 1`);
    expect((await removal.clean()).refused).toMatchObject([{ reason: expect.stringMatching(/damaged/) }]);
    expect(names()).toHaveLength(2);
  });

  test('a mark that no comparison confirms is refused', async () => {
    const { removal, sql } = await scanned({ 'a.jpg': original, 'edit.jpg': mirrored });
    sql(`UPDATE members SET suggestion = 'remove' WHERE position = 1`);
    expect(await removal.clean()).toMatchObject({
      removed: [],
      refused: [{ reason: expect.stringMatching(/not a confirmed copy/) }],
    });
  });

  test.for([
    ['its keeper vanishes', (path: (name: string) => string) => fs.rmSync(path('a.jpg'))],
    ['it is written to', (path: (name: string) => string) => fs.appendFileSync(path('b/copy.jpg'), 'more')],
  ] as const)('a file is put back when %s during the move', async ([, change]) => {
    const { removal, path, bin, names } = await scanned(PAIR);
    const result = await withHooks([before(isRename, () => change(path))], () => removal.clean());
    expect(result).toMatchObject({ cleanupId: null, removed: [], refused: [{ path: path('b/copy.jpg') }] });
    expect(names()).toContain('b/copy.jpg');
    expect(fs.existsSync(bin)).toBe(false);
    expect(removal.history()).toEqual([]);
  });
});

describe('no selection removes every file of a group', () => {
  test('choosing them all is refused', async () => {
    const { library, removal, idOf, names } = await scanned(PAIR);
    await expect(library.decisions.choose([idOf('a.jpg'), idOf('b/copy.jpg')], 'remove')).rejects.toThrow();
    await removal.clean();
    expect(names()).toEqual(['a.jpg']);
  });

  test('nor do marks that point at each other, or at nothing', async () => {
    const { removal, sql, idOf, names } = await scanned({ 'a.jpg': original, 'b.jpg': original });
    sql(`UPDATE members SET suggestion = 'remove', of_file_id = ${idOf('a.jpg') + idOf('b.jpg')} - file_id`);
    expect((await removal.clean()).refused).toHaveLength(2);
    sql(`UPDATE members SET suggestion = 'remove', of_file_id = NULL`);
    expect((await removal.clean()).refused).toHaveLength(2);
    expect(names()).toEqual(['a.jpg', 'b.jpg']);
  });

  test('nor two clean-ups of one library at once', async () => {
    const { removal, open, names } = await scanned(PAIR);
    const second = await open();
    const results = await Promise.all([removal.clean(), second.removal.clean(), removal.clean()]);
    expect(results.flatMap(({ removed }) => removed)).toHaveLength(1);
    expect(names()).toEqual(['a.jpg']);
  });

  test('nor two libraries that keep opposite files', async () => {
    const { library, open, photos, path, names } = await scanned({ 'a/x.jpg': original, 'b/x.jpg': original });
    const libraries = [library, await open(path('../other.db'))];
    for (const [index, each] of libraries.entries()) {
      each.folders.add([photos]);
      await each.settings.update({ keeperRules: ['folder'], preferredFolders: [path('ab'[index])] });
      await each.scanner.scan();
      expect(membersOf(each)[0].photo.path).toBe(path(`${'ab'[index]}/x.jpg`));
    }
    await Promise.all(libraries.map(({ removal }) => removal.clean()));
    expect(names().length).toBeGreaterThan(0);
  });
});

describe('a protected folder', () => {
  test('wins among equals, loses nothing, and stays protected after a restart', async () => {
    const files = { 'a.jpg': original, 'safe/a (1).jpg': original, 'safe/deep/small.jpg': smaller };
    const { library, open, path, names } = await scanned(files);
    await library.folders.protect(path('safe'), true);
    await library.scanner.scan();
    await library.close();
    await (await open()).removal.clean();
    expect(names()).toEqual(['safe/a (1).jpg', 'safe/deep/small.jpg']);
  });

  test('holds against a stale mark, and against a link into it', async () => {
    const { removal, sql, path, root } = await scanned({ ...PAIR, 'c/copy.jpg': smaller });
    fs.renameSync(path('c'), join(root, 'safe'));
    fs.symlinkSync(join(root, 'safe'), path('c'));
    sql(`INSERT INTO protected_folders (path) VALUES ('${path('b')}'), ('${join(root, 'safe')}')`);
    const reason = 'It is in a protected folder';
    expect(await removal.plan()).toMatchObject({ files: [], refused: [{ reason }, { reason }] });
    expect((await removal.clean()).removed).toEqual([]);
  });
});

test.for([
  ['Trips.lrcat', 'Lightroom'],
  ['b/Trips.cocatalog/Trips.cocatalogdb', 'Capture One'],
  ['../Session.cosessiondb', 'Capture One'],
])('the plan warns of the catalogue %s', async ([name, program]) => {
  const { removal, path } = await scanned({ ...PAIR, [name]: 'catalogue', 'elsewhere/Other.cosessiondb': 'catalogue' });
  expect((await removal.plan()).warnings).toEqual([
    expect.stringContaining(`${program} catalogue ${path(name.replace(/(?<=\.cocatalog)\/.*/, ''))}`),
  ]);
});

describe('a quarantine', () => {
  test('is created, and keeps apart added folders of one name', async () => {
    const { library, removal, root, write, bin } = await scanned(PAIR);
    write('../more/photos/b/copy.jpg', smaller);
    library.folders.add([join(root, 'more/photos')]);
    await library.scanner.scan();
    const quarantine = join(root, 'new/quarantine');
    await removal.clean({ quarantine });
    expect(heldIn(quarantine)).toEqual(['photos 2/b/copy.jpg', 'photos/b/copy.jpg']);
    expect(fs.existsSync(bin)).toBe(false);
  });

  test('inside an added folder is never scanned', async () => {
    const { library, removal, path } = await scanned(PAIR);
    await removal.clean({ quarantine: path('out') });
    expect(Object.keys(filesIn(path('out')))).toEqual([expect.stringMatching(/b\/copy.jpg$/)]);
    expect((await library.scanner.scan()).photos).toBe(1);
  });

  test('that is added later gives no keeper', async () => {
    const { library, removal, root, names } = await scanned({ 'a.jpg': original, 'b.jpg': original });
    const quarantine = join(root, 'quarantine');
    await removal.clean({ quarantine });
    library.folders.add([quarantine]);
    await library.settings.update({ keeperRules: ['folder'], preferredFolders: [quarantine] });
    await library.scanner.scan();
    expect((await removal.clean()).removed).toEqual([]);
    expect(names()).toHaveLength(1);
  });

  test('that cannot be made is an error, and nothing moves', async () => {
    const { removal, path, names } = await scanned(PAIR);
    await expect(removal.clean({ quarantine: path('a.jpg/in') })).rejects.toThrow(/as a quarantine/);
    expect(names()).toHaveLength(2);
  });

  test.runIf(fs.existsSync('/dev/shm'))('on a real other drive gives back bytes, dates and permissions', async (t) => {
    const { removal, photos, path } = await scanned(PAIR);
    const quarantine = fs.mkdtempSync('/dev/shm/twinlens-');
    t.onTestFinished(() => fs.rmSync(quarantine, { recursive: true }));
    fs.utimesSync(path('b/copy.jpg'), new Date(0), new Date('1965-04-03T02:01:00Z'));
    fs.chmodSync(path('b/copy.jpg'), 0o440);
    const files = filesIn(photos);
    await removal.clean({ quarantine });
    expect(Object.values(filesIn(quarantine))).toEqual([files['b/copy.jpg']]);
    await removal.undo();
    expect(filesIn(photos)).toEqual(files);
    expect(fs.statSync(path('b/copy.jpg')).mode & 0o777).toBe(0o440);
    expect(fs.readdirSync(quarantine)).toEqual([]);
  });

  test('on another drive keeps the source when the copy comes out wrong', async () => {
    const { removal, root, photos } = await scanned(PAIR);
    const [quarantine, files] = [join(root, 'drive'), filesIn(photos)];
    let copy = '';
    const hooks = [
      otherDrive(quarantine),
      before(
        ({ name, paths }) => name === 'open' && paths[0].endsWith('.partial'),
        ({ paths }) => (copy = paths[0]),
      ),
      before(
        ({ name }) => name === 'writeFile',
        () => fs.writeFileSync(copy, Buffer.alloc(smaller.length + 1)),
      ),
    ];
    const { refused } = await withHooks(hooks, () => removal.clean({ quarantine }));
    expect(refused).toMatchObject([{ reason: expect.stringMatching(/came out different/) }]);
    expect(filesIn(photos)).toEqual(files);
    expect(fs.readdirSync(quarantine)).toEqual([]);
  });
});
