import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { world } from './world.ts';

type Folder = { raw?: object | null; jpeg?: object | null };

/** The marked files, when each folder has the RAW file and the JPEG of one shot, changed as given. */
async function markedOf(folders: Record<string, Folder>, jpegFrame = 0) {
  const library = world();
  for (const [folder, { raw = {}, jpeg = {} }] of Object.entries(folders)) {
    if (raw) library.add(`${folder}/IMG.dng`, { hash: 'raw', facts: { format: 'raw' }, ...raw });
    if (jpeg) library.add(`${folder}/IMG.JPG`, { hash: 'jpeg', frame: jpegFrame, ...jpeg });
  }
  const lines = (await library.summary()).flat().filter((line) => line.endsWith(': remove'));
  return new Map(lines.map((line) => [line.split(' ')[0], line.split(/ of |:/)[1]]).sort());
}

const newer = { file: { modifiedAt: 9 } };
const edited = { file: { companions: '[{"name":"IMG.JPG.xmp","holds":{"edits":"1"}}]' } };
/** So far from the RAW file's picture that no verdict connects the two. */
const UNMATCHED = 9;

test.for([0, UNMATCHED])('a backed-up pair goes together, whichever of its files are older (%i)', async (frame) => {
  const marked = await markedOf({ a: { jpeg: newer }, b: { raw: newer } }, frame);
  expect(Object.fromEntries(marked)).toEqual({ 'b/IMG.JPG': 'a/IMG.JPG', 'b/IMG.dng': 'a/IMG.dng' });
});

test('a pair beats older files that lie alone', async () => {
  const marked = await markedOf({ a: { raw: null }, b: { jpeg: null }, c: { raw: newer, jpeg: newer } });
  expect([...marked.keys()]).toEqual(['a/IMG.JPG', 'b/IMG.dng']);
});

test('a RAW file stays with a JPEG that has to stay', async () => {
  expect((await markedOf({ a: {}, b: { raw: newer, jpeg: { hash: 'mirrored', mirrored: true } } })).size).toBe(0);
});

test('no marks part a pair, or leave it only in two folders', async () => {
  const change = fc.constantFrom(null, {}, {}, newer, edited, { file: { device: '2' } }, { file: { offline: 1 } });
  const jpeg = fc.oneof(change, fc.constant({ hash: 'small', width: 1000 }));
  const folders = fc.array(fc.record({ raw: change, jpeg }), { minLength: 2, maxLength: 4 });
  let pairsMarked = 0;
  const property = fc.asyncProperty(folders, fc.constantFrom(0, UNMATCHED), async (folders, frame) => {
    const marked = await markedOf({ ...folders } as never, frame);
    for (const [name, { raw, jpeg }] of folders.entries()) {
      if (!raw || !jpeg) continue;
      const [rawStayer, jpegStayer] = ['dng', 'JPG'].map((end) => marked.get(`${name}/IMG.${end}`));
      expect(jpegStayer).toBe(rawStayer?.replace('dng', 'JPG'));
      if (rawStayer) pairsMarked++;
    }
  });
  await fc.assert(property, { seed: 12, numRuns: 150 });
  expect(pairsMarked).toBeGreaterThan(5);
});
