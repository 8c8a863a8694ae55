// SEQUENCES=10000 SEED=1 npx vitest run test/removal/sequences
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { openLibrary } from '../../core/library.ts';
import { FAULTS } from './faults.ts';
import { NAMES, VERSIONS, World, type CommandStep, type UserStep } from './world.ts';

const SEQUENCES = Number(process.env.SEQUENCES ?? 100);
const SEED = Number(process.env.SEED ?? 1);

const from = fc.nat(NAMES.length - 1);
const to = fc.constantFrom(...NAMES);
// Mostly the first picture, so that files meet their duplicates.
const version = fc.constantFrom(0, 0, 0, 1, 1, ...VERSIONS.keys());
const add = fc.record({ do: fc.constant('add' as const), to, version });

const userStep: fc.Arbitrary<UserStep> = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({ do: fc.constantFrom('copy', 'hard link', 'symbolic link', 'rename'), from, to }),
  },
  fc.record({ do: fc.constant('edit' as const), from, version, keepDate: fc.boolean() }),
  {
    weight: 2,
    arbitrary: fc.record({
      do: fc.constant('write sidecar' as const),
      from,
      text: fc.constantFrom('warm', 'warm', 'cool'),
    }),
  },
  fc.record({ do: fc.constant('delete' as const), from }),
  add,
);
const commandStep: fc.Arbitrary<CommandStep> = fc.record({
  do: fc.constantFrom('scan', 'clean', 'clean', 'clean to another drive', 'undo', 'empty'),
  failure: fc.option(fc.record({ kind: fc.constantFrom(...FAULTS), at: fc.nat(9) }), { freq: 2 }),
  hardLinks: fc.boolean(),
});
const sequence = fc.record({
  start: fc.array(add, { minLength: 3, maxLength: 6 }),
  sidecars: fc.subarray(['x.xmp', 'a/x.xmp', 'b/x.xmp']),
  steps: fc.array(fc.oneof(userStep, commandStep), { minLength: 4, maxLength: 12, size: 'max' }),
});

/** The model spells paths with slashes, and makes symbolic links. */
const OPTIONS = { timeout: 0, skip: process.platform === 'win32' };

test(`${SEQUENCES} random sequences of changes, commands and failures lose no picture`, OPTIONS, async () => {
  const root = fs.realpathSync(fs.mkdtempSync(join(fs.existsSync('/dev/shm') ? '/dev/shm' : tmpdir(), 'twinlens-')));
  const file = join(root, 'library.db');
  const library = await openLibrary({ file, trash: async (path) => fs.rmSync(path, { recursive: true }) });
  const db = new Sqlite(file);
  onTestFinished(async () => {
    db.close();
    await library.close();
    fs.rmSync(root, { recursive: true });
  });
  // Describing and comparing the same five pictures in every sequence would take most of the time.
  db.exec('CREATE TRIGGER remember BEFORE DELETE ON contents BEGIN SELECT RAISE(IGNORE); END');
  fs.mkdirSync(join(root, 'photos/safe'), { recursive: true });
  await library.folders.protect(join(root, 'photos/safe'), true);

  const property = fc.asyncProperty(sequence, async ({ start, sidecars, steps }) => {
    const world = new World(library, root);
    try {
      for (const step of start) world.act(step);
      for (const name of sidecars) fs.writeFileSync(join(root, 'photos', name), 'warm');
      await library.scanner.scan();
      for (const step of steps) await ('failure' in step ? world.run(step) : world.act(step));
      await world.finish();
    } finally {
      await library.folders.remove(join(root, 'photos'));
      db.exec('DELETE FROM journal; DELETE FROM cleanups');
    }
  });
  await fc.assert(property, { numRuns: SEQUENCES, seed: SEED });

  console.log(`${SEQUENCES} sequences, seed ${SEED}:`, World.tally);
  for (const [what, count] of Object.entries(World.tally)) expect(count, what).toBeGreaterThan(SEQUENCES / 20);
});
