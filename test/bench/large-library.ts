import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openLibrary } from '../../core/library.ts';
import { shrunk } from '../support/edits.ts';
import { jpeg, scene } from '../support/pictures.ts';
import { generateLibrary } from './generated-library.ts';
import { generatedPictures } from './scans.ts';
import { median, report, seconds, twinlens } from './timing.ts';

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
    report(`twinlens ${command[0]}`, twinlens(file, ...command).seconds, 's');
  }

  const library = await openLibrary({ file, trash: async () => {} });
  await library.photos.preview(await jpeg(scene(1)), 100);
  const before = process.memoryUsage.rss();
  const searches = [];
  for (const path of queries) searches.push(await seconds(() => library.search.similar({ image: { path }, top: 50 })));
  report('Search in the open library (median)', 1000 * median(searches.slice(1)), 'ms');
  report(
    'Growth of the process with its searches, per photo',
    (process.memoryUsage.rss() - before) / photos / 1000,
    'KB',
  );

  const [original, copy] = [join(folder, 'new.jpg'), join(folder, 'new copy.jpg')];
  writeFileSync(original, await jpeg(scene(2)));
  await library.scanner.scan(original);
  writeFileSync(copy, await jpeg(shrunk(scene(2), 0.5)));
  const { duplicates } = library.groups.totals().groups;
  report('One new photo, read and grouped', 1000 * (await seconds(() => library.scanner.scan(copy))), 'ms');
  if (library.groups.totals().groups.duplicates !== duplicates + 1) throw new Error('The new photo was not grouped.');

  // The first import also builds the key index.
  for (const [index, added] of (await generatedPictures(work, 2)).entries()) {
    library.folders.add([added]);
    report(
      `${index ? 'Second' : 'First'} import of 1,000 pictures`,
      await seconds(() => library.scanner.scan(added)),
      's',
    );
  }
  for (const added of await generatedPictures(work, 2)) await library.folders.remove(added);
  for (const path of [original, copy]) rmSync(path);
  await library.scanner.scan();
  await library.close();
}
