import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { mean } from '../features/agreement.ts';
import { averagePrecision } from './descriptors/collections.ts';
import { DERIVED, fullSizeVersionsOf, LESSER } from './full-size.ts';
import { report, twinlens } from './timing.ts';
import { COPIES, photosIn, versionsOf } from './versions.ts';

/** Makes copies and edits of distinct photos in a scratch folder, and scores the groups that they fall into. */
export async function benchAccuracy(work: string, folder: string, others: string[], { fullSize = false }) {
  const copies = fullSize ? LESSER : COPIES;
  const kinds: string[] = [];
  const directory = mkdtempSync(join(work, 'accuracy-'));
  const [library, made] = [join(directory, 'library.db'), join(directory, 'photos')];
  const photos = photosIn(folder);
  for (const [index, path] of photos.entries()) {
    const own = join(made, String(index));
    mkdirSync(own, { recursive: true });
    for (const [kind, bytes] of await (fullSize ? fullSizeVersionsOf(path, index) : versionsOf(path))) {
      writeFileSync(join(own, `${kind}.jpg`), bytes);
      kinds.push(kind);
    }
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
  const marked = ours
    .flat()
    .filter(({ suggestion }) => suggestion === 'remove')
    .map(kindOf);
  const [copiesMarked, copiesMade] = [marked, kinds].map((some) => some.filter((kind) => kind in copies).length);
  report('Versions found', (100 * found.length) / (kinds.length - photos.length), '%');
  report('Copies marked', (100 * copiesMarked) / copiesMade, '%');
  report(
    'Originals that lead their group',
    (100 * ours.filter(([keeper]) => kindOf(keeper) === 'original').length) / photos.length,
    '%',
  );
  report('Originals and edits marked', marked.filter((kind) => !(kind in copies || kind in DERIVED)).length);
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
