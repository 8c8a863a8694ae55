// SEQUENCES=10000 SEED=1 npm test -- test/removal/sequences
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { openLibrary } from '../../core/library.ts';
import { openDatabase } from '../../core/store/database.ts';
import { CARDS, Desk, FOLDERS, NAMES, VERSIONS, type UserStep } from './desk.ts';
import { FAULTS } from './faults.ts';
import { Importer, type ImportStep } from './importing.ts';
import { rememberingPool } from './remembering-pool.ts';
import { World, type CommandStep } from './world.ts';

const SEQUENCES = Number(process.env.SEQUENCES ?? 100);
const SEED = Number(process.env.SEED ?? 1);

const from = fc.nat(NAMES.length - 1);
const to = fc.constantFrom(...NAMES);
const folder = fc.constantFrom(...FOLDERS);
const RATED_SMALL = VERSIONS.findIndex(({ isRated, quality }) => isRated && quality === 1);
// Mostly the first picture, so that files meet their duplicates.
const version = fc.oneof(
  { weight: 3, arbitrary: fc.constantFrom(0, 0, 0, 0, 1, RATED_SMALL) },
  fc.nat(VERSIONS.length - 1),
);
const add = fc.record({ do: fc.constant('add' as const), to, version });
const seldom = fc.constantFrom(false, false, true);

const userStep: fc.Arbitrary<UserStep> = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.record({ do: fc.constantFrom('copy', 'hard link', 'symbolic link', 'rename'), from, to }),
  },
  fc.record({ do: fc.constant('edit' as const), from, version, keepDate: fc.boolean() }),
  fc.record({ do: fc.constant('write sidecar' as const), from, text: fc.constantFrom('warm', 'warm', 'cool') }),
  { weight: 2, arbitrary: fc.record({ do: fc.constantFrom('delete', 'tag', 'tag'), from }) },
  { weight: 3, arbitrary: fc.record({ do: fc.constant('swap folders' as const), first: folder, second: folder }) },
  fc.record({ do: fc.constant('unplug' as const), leavesMountPoint: fc.boolean() }),
  { weight: 3, arbitrary: fc.record({ do: fc.constant('insert' as const), card: fc.constantFrom(...CARDS) }) },
  add,
);
const mishaps = {
  failure: fc.oneof(
    { weight: 2, arbitrary: fc.constant(null) },
    fc.record({ kind: fc.constantFrom(...FAULTS), at: fc.nat(12) }),
  ),
  hardLinks: fc.constantFrom(true, true, false),
};
const commandStep: fc.Arbitrary<CommandStep> = fc.record({
  do: fc.constantFrom('scan', 'scan', 'clean', 'clean', 'clean', 'undo', 'undo', 'empty'),
  options: fc.record({
    quarantine: seldom,
    link: seldom,
    merge: fc.constantFrom(true, true, false),
    removeFolders: seldom,
    from: fc.constantFrom(undefined, undefined, undefined, undefined, 'card', 'photos/a'),
  }),
  ...mishaps,
});
const importStep: fc.Arbitrary<ImportStep> = fc.record({
  do: fc.constantFrom('import', 'take back'),
  source: fc.constantFrom('card', 'card', 'photos/a'),
  into: fc.constantFrom('photos', 'photos', 'photos/b'),
  byDate: seldom,
  ...mishaps,
});
const sequence = fc.record({
  onSecondCard: fc.array(add, { maxLength: 4 }),
  start: fc.array(add, { minLength: 4, maxLength: 9 }),
  sidecars: fc.subarray(['photos/x.xmp', 'photos/a/x.xmp', 'card/x.xmp']),
  steps: fc.array(fc.oneof({ weight: 2, arbitrary: fc.oneof(userStep, commandStep) }, importStep), {
    minLength: 4,
    maxLength: 18,
    size: 'max',
  }),
});

const command = (name: CommandStep['do']): CommandStep => ({
  do: name,
  options: { quarantine: false, link: false, merge: true, removeFolders: false, from: undefined },
  failure: null,
  hardLinks: true,
});
/** Chance seldom gives this: a merge on a card, undone while the card is out and again when it is back. */
const UNDO_WHILE_AWAY = {
  onSecondCard: [],
  start: NAMES.slice(-3).map((to, index) => ({ do: 'add' as const, to, version: [0, 0, RATED_SMALL][index] })),
  sidecars: [],
  steps: [
    command('clean'),
    { do: 'unplug', leavesMountPoint: false } as const,
    command('undo'),
    { do: 'insert', card: 'first card' } as const,
    command('undo'),
  ],
};

/** Nor this: a photo with a sidecar, imported to where a hard link with its name and bytes is. */
const IMPORT_BESIDE_LINK = {
  onSecondCard: [],
  start: ['photos/x.jpg', 'photos/a/x.jpg'].map((to) => ({ do: 'add' as const, to, version: 0 })),
  sidecars: ['photos/a/x.xmp'],
  steps: [
    { do: 'hard link', from: 0, to: 'photos/b/x.jpg' } as const,
    { do: 'import', source: 'photos/a', into: 'photos/b', byDate: false, failure: null, hardLinks: true } as const,
  ],
};

/** Nor this: a copy that the original covers with its sidecar, and whose bare twin the import's own scan finds. */
const IMPORT_WITH_BARE_TWIN = {
  onSecondCard: [],
  start: ['photos/a/x.jpg', 'card/x.jpg'].map((to, version) => ({ do: 'add' as const, to, version })),
  sidecars: ['photos/a/x.xmp', 'card/x.xmp'],
  steps: [
    { do: 'copy', from: 1, to: 'photos/x.jpg' } as const,
    { do: 'import', source: 'card', into: 'photos', byDate: false, failure: null, hardLinks: true } as const,
  ],
};

/** The model spells paths with slashes, and makes symbolic links. */
const OPTIONS = { timeout: 0, skip: process.platform === 'win32' };

test(`${SEQUENCES} random sequences of changes, commands and failures lose no picture`, OPTIONS, async () => {
  const root = fs.realpathSync(fs.mkdtempSync(join(fs.existsSync('/dev/shm') ? '/dev/shm' : tmpdir(), 'twinlens-')));
  const file = join(root, 'library.db');
  const library = await openLibrary(
    { file, trash: async (path) => fs.rmSync(path, { recursive: true }) },
    rememberingPool(),
  );
  const db = openDatabase(file);
  onTestFinished(async () => {
    db.close();
    await library.close();
    fs.rmSync(root, { recursive: true });
  });
  // Describing and comparing the same few pictures in every sequence would take most of the time.
  db.exec('CREATE TRIGGER remember BEFORE DELETE ON contents BEGIN SELECT RAISE(IGNORE); END');
  const desk = await Desk.in(root);

  const property = fc.asyncProperty(sequence, async ({ onSecondCard, start, sidecars, steps }) => {
    desk.reset();
    const [world, importer] = [new World(library, desk), new Importer(library, desk)];
    try {
      desk.act({ do: 'insert', card: 'second card' });
      for (const step of onSecondCard) desk.act({ ...step, to: step.to.replace('photos', 'card') });
      desk.act({ do: 'insert', card: 'first card' });
      for (const step of start) desk.act(step);
      fs.mkdirSync(join(root, 'photos/a'), { recursive: true });
      for (const name of sidecars) fs.writeFileSync(join(root, name), 'warm');
      library.folders.add([join(root, 'photos'), join(root, 'card')]);
      await library.folders.protect(join(root, desk.safe), true);
      await library.scanner.scan();
      for (const step of steps) {
        if ('source' in step) await importer.run(step);
        else await ('failure' in step ? world.run(step) : world.act(step));
      }
      await world.finish();
    } finally {
      db.exec('DELETE FROM imported_files; DELETE FROM imports');
      db.exec(
        'DELETE FROM written_sidecars; DELETE FROM journal; DELETE FROM cleanups; DELETE FROM folders; DELETE FROM protected_folders',
      );
    }
  });
  await fc.assert(property, {
    numRuns: SEQUENCES,
    seed: SEED,
    examples: [[UNDO_WHILE_AWAY], [IMPORT_BESIDE_LINK], [IMPORT_WITH_BARE_TWIN]],
  });

  const tally = { ...World.tally, ...Importer.tally };
  console.log(`${SEQUENCES} sequences, seed ${SEED}:`, tally);
  for (const [what, count] of Object.entries(tally)) expect(count, what).toBeGreaterThan(SEQUENCES / 100);
});
