import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { mean } from '../features/agreement.ts';
import { averagePrecision } from './descriptors/collections.ts';
import { report, twinlens } from './timing.ts';
import { COPIES, EDITS, photosIn, versionsOf } from './versions.ts';

/** Makes copies and edits of distinct photos in a scratch folder, and scores the groups that they fall into. */
export async function benchAccuracy(work: string, folder: string, others: string[]) {
  const directory = mkdtempSync(join(work, 'accuracy-'));
  const [library, made] = [join(directory, 'library.db'), join(directory, 'photos')];
  const photos = photosIn(folder);
  for (const [index, path] of photos.entries()) {
    const own = join(made, String(index));
    mkdirSync(own, { recursive: true });
    for (const [kind, bytes] of await versionsOf(path)) writeFileSync(join(own, `${kind}.jpg`), bytes);
  }
  twinlens(library, 'scan', made, ...others);

  const kindOf = ({ path }) => basename(path, '.jpg');
  const groups = twinlens(library, 'groups').result.groups.filter(({ kind }) => kind === 'duplicates');
  const ours = groups
    .map(({ photos }) => photos)
    .filter((members) => members.some(({ path }) => path.startsWith(made)));
  const isKin = (a, b) => dirname(a.path) === dirname(b.path);
  const found = ours.flatMap((members) =>
    members.filter((member) =>
      members.some((other) => other !== member && kindOf(other) === 'original' && isKin(member, other)),
    ),
  );
  const marked = ours.flat().filter(({ suggestion }) => suggestion === 'remove');
  const copiesMarked = marked.filter((member) => kindOf(member) in COPIES).length;
  const [copies, versions] = [COPIES, { ...COPIES, ...EDITS }].map(
    (kinds) => photos.length * Object.keys(kinds).length,
  );
  report('Versions found', (100 * found.length) / versions, '%');
  report('Copies marked', (100 * copiesMarked) / copies, '%');
  report('Originals and edits marked', marked.length - copiesMarked);
  report(
    'Files grouped with another photo',
    ours.flatMap((members) => members.filter((member) => !isKin(member, members[0]))).length,
  );
  rmSync(directory, { recursive: true });
}

/** Each subfolder holds the shots of one scene. mAP asks with the first of each, and top-4 with all. */
export function benchSearch(work: string, folder: string) {
  const directory = mkdtempSync(join(work, 'search-'));
  const library = join(directory, 'library.db');
  twinlens(library, 'scan', folder);
  const scenes = [...Map.groupBy(photosIn(folder), dirname).values()].filter((shots) => shots.length > 1);
  const { results } = twinlens(library, 'similar', ...scenes.flat(), '--top', '100').result;
  const ranks = new Map<string, number[]>();
  for (const { query, matches } of results) {
    const others = matches.filter(({ path }) => path !== query);
    ranks.set(
      query,
      others.flatMap(({ path }, rank) => (dirname(path) === dirname(query) ? [rank] : [])),
    );
  }
  const precision = (shots: string[]) => {
    const found = ranks.get(shots[0]) ?? [];
    return found.length && (averagePrecision(found) * found.length) / (shots.length - 1);
  };
  report('mAP', 100 * mean(scenes.map(precision)));
  report('Top-4', mean([...ranks.values()].map((found) => 1 + found.filter((rank) => rank < 3).length)));
  rmSync(directory, { recursive: true });
}
