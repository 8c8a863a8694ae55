import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../core/basics/errors.ts';
import { stepWords } from '../../core/model/reasons/steps.ts';
import { world } from './world.ts';

const ALL = { offset: 0, limit: 100 };

async function copies() {
  const w = world();
  const ids = { a: w.add('a'), b: w.add('b', { width: 2000 }), c: w.add('c', { width: 1000 }) };
  const d = w.add('far/d', { hash: 'a' });
  await w.grouper.regroup();
  const group = () => w.queries.ids({ kind: 'duplicates', sort: 'gain' })[0];
  const toDo = () => w.queries.ids({ kind: 'duplicates', sort: 'gain', status: 'to-do' }).length;
  return { w, ...ids, d, group, toDo };
}

test('undo takes back one decision, and leaves those before it', async () => {
  const { w, b, group } = await copies();
  const first = w.groups();
  await w.decisions.makeKeeper(group(), b);
  const second = w.groups();
  await w.decisions.choose([b], 'keep');
  expect(stepWords((await w.decisions.undo()).action)).toBe('keeping b');
  expect(w.groups()).toEqual(second);
  await w.decisions.undo();
  expect(w.groups()).toEqual(first);
  expect(await w.decisions.undo()).toBeUndefined();
});

test('a photo that is taken out leaves alone, whoever the keeper is', async () => {
  const { w, a, b, c, d, group } = await copies();
  await w.decisions.makeKeeper(group(), c);
  await w.decisions.takeOut(group(), a);
  expect((await w.summary()).map((lines) => lines.map((line) => line.split(' ')[0]))).toEqual([['c', 'far/d', 'b']]);
  await w.decisions.takeOut(group(), d);
  expect(await w.summary()).toEqual([['c', 'b copy of c: keep']]);
  expect(await w.summary('similar')).toEqual([]);

  const { items } = w.decisions.dismissals(ALL);
  expect(items.map(({ takenOut, photos }) => takenOut && photos[0].path)).toEqual(['/p/far/d', '/p/a']);
  for (const { id } of items) await w.decisions.undismiss(id);
  expect(w.queries.idOf(a, 'duplicates')).toBe(w.queries.idOf(b, 'duplicates'));
  expect(w.decisions.dismissals(ALL).total).toBe(0);
});

test('a reviewed group leaves the to-do list until it gains a file', async () => {
  const { w, b, group, toDo } = await copies();
  await w.decisions.review([group()], { action: 'accept' });
  await w.decisions.choose([b], 'keep');
  w.delete('c');
  await w.grouper.regroup();
  expect(toDo()).toBe(0);
  w.add('new', { width: 500 });
  await w.grouper.regroup();
  expect(toDo()).toBe(1);
});

test.skipIf(process.platform === 'win32')('a preferred folder leads, unless it has only an edit', async () => {
  const { w, toDo } = await copies();
  w.add('x', { frame: 9 });
  w.add('far/crop', { frame: 9, scene: 0.5 });
  await w.grouper.regroup();
  const ids = (filter = {}) => w.queries.ids({ kind: 'duplicates', sort: 'gain', ...filter });
  expect(await w.decisions.review(ids(), { action: 'prefer-folder', folder: '/p/far' })).toBe(1);
  expect((await w.summary()).map(([keeper]) => keeper)).toEqual(['far/d', 'x']);
  expect(toDo()).toBe(1);
  expect(ids({ relation: 'edit', folder: '/p/far', name: ' crop ' })).toHaveLength(1);
  expect(ids({ relation: 'copy', folder: '/p/far' })).toEqual([]);
});

test('groups can be filtered by why a file is kept', async () => {
  const { w } = await copies();
  w.add('x', { frame: 9 });
  const unproven = w.add('unproven', { frame: 9, width: 2000, unproven: true });
  await w.grouper.regroup();
  expect(w.queries.obstacles('duplicates')).toEqual([{ code: 'cannot-tell' }]);
  expect(w.queries.ids({ kind: 'duplicates', sort: 'gain', kept: 'cannot-tell' })).toEqual([
    w.queries.idOf(unproven, 'duplicates'),
  ]);
});

const file = fc.record({
  frame: fc.nat(3).map((frame) => 2 * frame),
  scene: fc.constantFrom(1, 1, 0.5),
  width: fc.constantFrom(800, 4000),
  file: fc.record({ device: fc.constantFrom('1', '1', '2') }),
});

test('any decisions never mark what stays for another, and as many undos pass through every state back', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(file, { minLength: 4, maxLength: 10 }),
      fc.array(fc.tuple(fc.nat(15), fc.nat(), fc.nat()), { minLength: 8, maxLength: 20 }),
      async (files, steps) => {
        const w = world();
        const hashOf = ({ frame, scene, width }) => `${frame} ${scene} ${width}`;
        const ids = files.map((file, n) => w.add(`f${n}`, { ...file, hash: hashOf(file) }));
        await w.grouper.regroup();
        const groupIds = () => w.groups().map(({ id }) => id);
        const state = () => [w.queries.get(groupIds(), 100), w.decisions.dismissals(ALL)];
        const states = [];
        for (const [action, a, b] of steps) {
          const [id, other] = [ids[a % ids.length], ids[b % ids.length]];
          const group = w.queries.idOf(id, b % 2 ? 'similar' : 'duplicates') ?? 0;
          const { decisions } = w;
          const decide = [
            ...['keep', 'remove', null].map((choice) => () => decisions.choose([id], choice)),
            ...['keep', 'reject', 'reject-with-edits'].map((choice) => () => decisions.chooseShots([id], choice)),
            ...['accept', 'keep-all', 'keep-sharpest', 'start-over'].map(
              (action) => () => decisions.review(groupIds().slice(b % 2), { action }),
            ),
            () => decisions.makeKeeper(group, id),
            () => decisions.keepOnly(group, id),
            () => decisions.takeOut(group, id),
            () => decisions.dismiss({ photoIds: [id, other] }),
            () => decisions.undismiss(decisions.dismissals(ALL).items[0]?.id ?? 0),
            () => decisions.review([group], { action: 'prefer-folder', folder: '/p' }),
          ][action];
          const before = state();
          await decide().then(
            () => states.push(before),
            (error) => {
              expect(error).toBeInstanceOf(UserError);
              expect(state()).toEqual(before);
            },
          );
          const marked = w.groups().flatMap(({ photos }) => photos.filter(({ suggestion }) => suggestion === 'remove'));
          for (const { of } of marked) expect([null, ...marked.map(({ path }) => path)]).not.toContain(of);
          expect(w.queries.totals().marked).toBe(new Set(marked.map(({ path }) => path)).size);
        }
        for (const before of states.toReversed()) {
          await w.decisions.undo();
          expect(state()).toEqual(before);
        }
        expect(w.db.prepare('SELECT * FROM decisions').all()).toEqual([]);
      },
    ),
    { seed: 11, numRuns: 60 },
  ));
