// Decisions while other programs tag, save and rename the files.
import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { decodePreview, decodeAt } from '../../core/imaging/index.ts';
import { jpeg } from '../support/pictures.ts';
import { mirrored, original, scanned } from './fixture.ts';

/** The same picture with a comment. */
const tagged = (bytes) => Buffer.concat([bytes.subarray(0, 2), Buffer.from('fffe00042a2a', 'hex'), bytes.subarray(2)]);
const savedAgain = async (bytes) => jpeg(await decodeAt(bytes, (await decodePreview(bytes)).facts), { quality: 80 });

const CHANGES = {
  'tagged in place': async (from) => fs.writeFileSync(from, tagged(original)),
  'saved again': async (from) => fs.writeFileSync(from, await savedAgain(original)),
  'tagged, with the old file kept beside it': async (from) => {
    fs.renameSync(from, `${from}_original`);
    fs.writeFileSync(from, tagged(original));
  },
  'renamed and tagged': async (from) => {
    fs.writeFileSync(`${from}.jpg`, tagged(original));
    fs.rmSync(from);
  },
  'renamed and saved again': async (from) => {
    fs.writeFileSync(`${from}.jpg`, await savedAgain(original));
    fs.rmSync(from);
  },
};

test.each(Object.keys(CHANGES))('what keeps a file holds when it is %s, and can still be undone', async (change) => {
  const { library, path } = await scanned({ 'a.jpg': original, 'b.jpg': original });
  const members = () =>
    library.groups
      .get(library.groups.ids({ kind: 'duplicates', sort: 'gain' }), 9)
      .flatMap((group) => group.members)
      .filter(({ photo }) => !photo.path.endsWith('_original'));
  await library.decisions.mark([path('b.jpg')], 'keeper');
  await library.decisions.mark([path('b.jpg')], 'keep');
  await library.decisions.dismiss({ paths: [path('a.jpg'), path('b.jpg')] });
  await CHANGES[change](path('b.jpg'));
  await library.scanner.scan();
  expect(members().map(({ photo }) => photo.path)).not.toContain(path('a.jpg'));

  await library.decisions.undo();
  expect(members()).toHaveLength(2);
  expect(members().find(({ photo }) => photo.path !== path('a.jpg'))).toMatchObject({
    chosen: true,
    suggestion: 'keep',
    reasons: [{ code: 'your-keeper' }],
  });
  await library.decisions.undo();
  await library.decisions.undo();
  expect(members().filter(({ chosen, reasons }) => chosen || reasons[0].code === 'your-keeper')).toEqual([]);
});

test('a mark holds when the photo that stays is tagged, and lapses when either picture changes', async () => {
  const { library, path, write, marked } = await scanned({ 'a.jpg': original, 'edit.jpg': mirrored });
  const lapsed = () => library.decisions.lapsed().map((file) => file.path);
  await library.decisions.mark([path('edit.jpg')], 'remove');
  write('a.jpg', tagged(original));
  await library.scanner.scan();
  expect([marked(), lapsed()]).toEqual([['edit.jpg'], []]);

  for (const [name, bytes] of Object.entries({ 'a.jpg': original, 'edit.jpg': mirrored })) {
    await library.decisions.mark([path('edit.jpg')], 'remove');
    write(name, await savedAgain(bytes));
    await library.scanner.scan();
    expect([marked(), lapsed()]).toEqual([[], [path('edit.jpg')]]);
  }
});

test('files that swap names keep their own decisions', async () => {
  const { library, path, marked } = await scanned({ 'a.jpg': original, 'b.jpg': original, 'c.jpg': mirrored });
  await library.decisions.mark([path('c.jpg')], 'keep');
  for (const [from, to] of ['bx', 'cb', 'xc']) fs.renameSync(path(`${from}.jpg`), path(`${to}.jpg`));
  await library.scanner.scan();
  expect(marked()).toEqual(['c.jpg']);
});

test('twinlens mark records, refuses and undoes decisions', async () => {
  const { json, run, path, marked } = await scanned({ 'a.jpg': original, 'b.jpg': original });
  expect(await json('mark', '--keeper', path('b.jpg'))).toEqual({
    decision: 'keeper',
    paths: [path('b.jpg')],
    marked: 1,
  });
  expect(marked()).toEqual(['a.jpg']);
  expect(await run('mark', '--remove', path('a.jpg'), path('b.jpg'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('has to stay'),
  });
  expect((await run('mark', '--keep', '--remove', path('a.jpg'))).status).toBe(2);
  expect(await json('mark', '--undo')).toEqual({ undone: 'making b.jpg the keeper' });
  expect(marked()).toEqual(['b.jpg']);
});
