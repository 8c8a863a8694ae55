import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import pLimit from 'p-limit';
import prettyBytes from 'pretty-bytes';
import {
  memberWords,
  UserError,
  type Group,
  type Groups,
  type Library,
  type Rectangle,
  type Totals,
} from '../core/library.ts';
import { addCommand, counted, positiveInteger, print, withLibrary, type SharedOptions } from './command.ts';

type SimilarOptions = SharedOptions & { top: number; region?: Rectangle };

export function addQueryCommands(program: Command): void {
  addCommand(program, 'groups', 'list the groups of duplicates and of similar shots')
    .addOption(new Option('--csv', 'print a table for a spreadsheet').conflicts('json'))
    .action((options: SharedOptions & { csv?: boolean }) =>
      withLibrary(options, ({ groups }) => {
        if (options.csv || options.json) console.log(groups.export(options.csv ? 'csv' : 'json').replace(/\n$/, ''));
        else print(options, {}, () => groupLines(groups));
      }),
    );

  addCommand(program, 'similar', 'find the photos most similar to each image')
    .argument('<image...>', 'picture files, in the library or not')
    .option('--top <n>', 'how many photos to find for each', positiveInteger, 10)
    .option('--region <x,y,w,h>', 'search for this part of the upright picture, in its pixels', rectangle)
    .action((images: string[], options: SimilarOptions) =>
      withLibrary(options, (library) => similar(library, images, options)),
    );

  addCommand(program, 'skipped', 'list the pictures that could not be read').action(async (options: SharedOptions) => {
    const { items } = await withLibrary(options, ({ photos }) => photos.skipped());
    print(options, { skipped: items }, () => [
      ...items.flatMap(({ path, reason }) => [path, `  ${reason}`]),
      `${counted(items.length, 'file')} skipped.`,
    ]);
  });
}

export function totalsLine({ groups, marked, gain }: Totals): string {
  const found = `${counted(groups.duplicates, 'group')} of duplicates and ${groups.similar.toLocaleString('en')} of similar shots.`;
  return marked === 0 ? found : `${found} Removing ${counted(marked, 'marked file')} would free ${prettyBytes(gain)}.`;
}

function groupLines(groups: Groups): string[] {
  const ids = [...groups.ids({ kind: 'duplicates', sort: 'gain' }), ...groups.ids({ kind: 'similar', sort: 'date' })];
  return [...groups.get(ids, Number.MAX_SAFE_INTEGER).flatMap(linesOf), totalsLine(groups.totals())];
}

function linesOf({ kind, size, gain, members }: Group): string[] {
  const title = `${kind === 'duplicates' ? 'Duplicates' : 'Similar shots'}: ${counted(size, 'file')}`;
  return [
    gain > 0 ? `${title}, ${prettyBytes(gain)} to free` : title,
    ...members.map(
      ({ suggestion, relation, photo, ...why }) =>
        `  ${suggestion.padEnd(6)}  ${relation.padEnd(9)}  ${photo.path}  (${memberWords(why)})`,
    ),
    '',
  ];
}

async function similar({ search }: Library, images: string[], options: SimilarOptions): Promise<void> {
  const find = async (image: string): Promise<{ query: string; matches: { path: string; score: number }[] }> => {
    const query = resolve(image);
    try {
      const matches = await search.similar({ image: { path: query }, top: options.top, region: options.region });
      return { query, matches: matches.map(({ photo, ...match }) => ({ path: photo.path, ...match })) };
    } catch (error) {
      const isUnnamed = error instanceof UserError && !error.message.includes(query);
      throw isUnnamed ? new UserError(`Cannot search for ${query}. ${error.message}`) : error;
    }
  };
  // Enough at once to keep every worker busy.
  const results = await pLimit(2 * availableParallelism()).map(images, find);
  print(options, { results }, () =>
    results.flatMap(({ query, matches }) => [
      query,
      ...matches.map(({ path, score }) => `  ${score.toFixed(3)}  ${path}`),
      ...(matches.length === 0 ? ['  Nothing found.'] : []),
    ]),
  );
}

export function rectangle(text: string): Rectangle {
  const numbers = /^\d{1,9}(, ?\d{1,9}){3}$/.test(text) ? text.split(',').map(Number) : [];
  const [x, y, width, height] = numbers;
  if (!width || !height) throw new InvalidArgumentError('It must be four whole numbers, the last two above 0.');
  return { x, y, width, height };
}
