import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { openLibrary } from '../../core/library.ts';
import { Pool } from '../../core/workers/pool.ts';
import { shrunk } from '../support/edits.ts';
import { jpeg, scene } from '../support/pictures.ts';
import { generateLibrary } from './generated-library.ts';
import { generatedPictures } from './scans.ts';
import { median, report, seconds, twinlens } from './timing.ts';

const IMPORTS = [
  [400, 'against all vectors'],
  [1000, 'which builds the key index'],
  [1000, 'through the key index'],
] as const;
const PAIRS = 250;

/** Times the commands, a search and new photos in a library of generated records, which is kept for the next run. */
export async function benchLargeLibrary(work: string, photos: number) {
  const directory = join(work, `library-${photos}`);
  const [file, folder] = [join(directory, 'library.db'), join(directory, 'photos')];
  if (!existsSync(file))
    await generateLibrary(directory, { photos, largest: Math.min(5000, photos / 40), lean: photos > 200_000 });
  const [pictures] = await generatedPictures(work, 1);
  const queries = readdirSync(pictures)
    .slice(0, 12)
    .map((name) => join(pictures, name));

  for (const command of [['scan'], ['groups'], ['similar', queries[0]], ['skipped'], ['clean'], ['history']]) {
    twinlens(file, ...command); // into the system's cache
    report(`twinlens ${command[0]}`, twinlens(file, ...command).seconds, 's');
  }

  // The workers first search an empty library, so that their own memory isn't counted as the photos'.
  const pool = new Pool();
  const empty = await openLibrary({ file: join(work, 'empty.db'), trash: async () => {} }, pool);
  await Promise.all(queries.map((path) => empty.search.similar({ image: { path }, top: 1 })));
  const library = await openLibrary({ file, trash: async () => {} }, pool);
  const before = process.memoryUsage.rss();
  const searches = [];
  for (const path of queries) searches.push(await seconds(() => library.search.similar({ image: { path }, top: 50 })));
  report('Search in the open library (median)', 1000 * median(searches.slice(1)), 'ms');
  report(
    'Growth of the process with its searches, per photo',
    (process.memoryUsage.rss() - before) / photos / 1000,
    'KB',
  );

  const inbox = join(folder, 'inbox');
  const [original, copy] = [join(inbox, 'new.jpg'), join(inbox, 'new copy.jpg')];
  mkdirSync(inbox, { recursive: true });
  writeFileSync(original, await jpeg(scene(100)));
  await library.scanner.scan(inbox);
  writeFileSync(copy, await jpeg(shrunk(scene(100), 0.5)));
  const { duplicates } = library.groups.totals().groups;
  report('One new photo, read and grouped', 1000 * (await seconds(() => library.scanner.scan(inbox))), 'ms');
  if (library.groups.totals().groups.duplicates !== duplicates + 1) throw new Error('The new photo was not grouped.');

  for (const [index, from] of (await generatedPictures(work, IMPORTS.length)).entries()) {
    const [count, how] = IMPORTS[index];
    copyFirst(count, from, inbox);
    report(`Import of ${count} pictures, ${how}`, await seconds(() => library.scanner.scan(inbox)), 's');
  }
  rmSync(inbox, { recursive: true });
  await library.scanner.scan();
  await library.close();
  await empty.close();
  benchChanges(file, folder, pictures);
}

/** Times the commands that write, on real pairs of identical files. Their folder is forgotten afterwards. */
function benchChanges(file: string, generated: string, pictures: string) {
  const pairs = join(dirname(file), 'pairs');
  const firstPair = ['a', 'b'].map((side) => copyFirst(PAIRS, pictures, join(pairs, side))[0]);
  twinlens(file, 'scan', pairs);
  const commands = [
    ['protect', generated], // so that the clean-up takes only the real files
    ['clean', '--apply'],
    ['undo'],
    ['dismiss', ...firstPair],
    ['unprotect', generated],
    ['exclude', '*.gif'],
    ['unexclude', '*.gif'],
    ['forget', pairs],
  ];
  for (const command of commands) {
    const name = command.filter((word) => !isAbsolute(word)).join(' ');
    report(`twinlens ${name}`, twinlens(file, ...command).seconds, 's');
  }
  rmSync(pairs, { recursive: true });
}

/** Gives the paths of the copies. */
function copyFirst(count: number, from: string, to: string) {
  const names = readdirSync(from).slice(0, count);
  mkdirSync(to, { recursive: true });
  for (const name of names) copyFileSync(join(from, name), join(to, name));
  return names.map((name) => join(to, name));
}
