import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../core/basics/errors.ts';
import { world } from './world.ts';

const RUNS = { seed: 7, numRuns: 100 };

const content = fc.record({
  frame: fc.nat(4),
  blink: fc.constantFrom(0, 0, 1),
  scene: fc.constantFrom(1, 1, 0.5),
  mirrored: fc.constantFrom(false, false, true),
  width: fc.constantFrom(800, 1600, 4000),
  detail: fc.nat(2),
});
const files = fc.array(content, { minLength: 2, maxLength: 9 }).chain((contents) =>
  fc
    .array(fc.record({ n: fc.nat(contents.length - 1), device: fc.constantFrom('1', '1', '2') }), {
      minLength: 2,
      maxLength: 12,
    })
    .map((picks) =>
      picks.map(({ n, device }, index) => ({ name: `f${index}`, ...contents[n], hash: `h${n}`, file: { device } })),
    ),
);

function filled(list) {
  const w = world();
  return { w, ids: list.map(({ name, ...file }) => w.add(name, file)) };
}

test('groups do not depend on the order of the files', () =>
  fc.assert(
    fc.asyncProperty(
      files.chain((list) => fc.tuple(fc.constant(list), fc.shuffledSubarray(list, { minLength: list.length }))),
      async (orders) => {
        const [a, b] = orders.map((list) => filled(list).w);
        expect(await a.summary()).toEqual(await b.summary());
        expect(await a.summary('similar')).toEqual(await b.summary('similar'));
      },
    ),
    RUNS,
  ));

test('a marked file is itself a lesser copy of the one that stays for it', () =>
  fc.assert(
    fc.asyncProperty(files, async (list) => {
      const { w } = filled(list);
      await w.grouper.regroup();
      const photos = w
        .groups()
        .filter(({ kind }) => kind === 'duplicates')
        .flatMap((group) => group.photos);
      expect(new Set(photos.map(({ path }) => path)).size).toBe(photos.length);
      for (const { path, of } of photos.filter(({ suggestion }) => suggestion === 'remove')) {
        const [going, staying] = [path, of].map((each) => list.find(({ name }) => each === `/p/${name}`));
        expect(staying).toMatchObject({
          blink: going.blink,
          scene: going.scene,
          mirrored: going.mirrored,
          file: going.file,
        });
        expect(Math.abs(going.frame - staying.frame)).toBeLessThanOrEqual(1);
        expect(going.detail).toBeLessThanOrEqual(staying.detail);
      }
    }),
    RUNS,
  ));

test('whatever the user does, what stays for a marked file is marked nowhere', () =>
  fc.assert(
    fc.asyncProperty(
      files,
      fc.array(fc.tuple(fc.nat(7), fc.nat(), fc.nat()), { minLength: 8, maxLength: 20 }),
      async (list, steps) => {
        const { w, ids } = filled(list);
        const check = () => {
          const marked = w
            .groups()
            .flatMap(({ photos }) => photos)
            .filter(({ suggestion }) => suggestion === 'remove');
          for (const { of } of marked) expect([null, ...marked.map(({ path }) => path)]).not.toContain(of);
        };
        await w.grouper.regroup();
        for (const [action, a, b] of steps) {
          const [id, other] = [ids[a % ids.length], ids[b % ids.length]];
          const { name, ...file } = list[a % list.length];
          const step = [
            () => w.decisions.choose([id], 'remove'),
            () => w.decisions.choose([id, other], 'remove'),
            () => w.decisions.choose([id], b % 2 ? 'keep' : null),
            () => w.decisions.makeKeeper(w.groups()[b % 2]?.id ?? 0, id),
            () => w.decisions.dismiss({ photoIds: [id, other] }),
            async () => w.delete(name),
            async () => ids.push(w.add(`new${ids.length}`, file)),
            async () => w.db.prepare('UPDATE files SET offline = NOT offline WHERE id = ?').run(id),
          ][action];
          await step().catch((error) => expect(error).toBeInstanceOf(UserError));
          check();
          await Promise.all([w.grouper.regroup(), w.grouper.regroup()]);
          check();
        }
      },
    ),
    RUNS,
  ));
