import { Option, type Command } from 'commander';
import prettyBytes from 'pretty-bytes';
import { memberWords, shotWords, type Group, type Groups, type Member, type Totals } from '../core/library.ts';
import { skipWords } from '../core/model/reasons/skips.ts';
import { addCommand, counted, print, withLibrary, type SharedOptions } from './command.ts';

export function addQueryCommands(program: Command): void {
  addCommand(program, 'groups', 'list the groups of duplicates and of similar shots')
    .addOption(new Option('--csv', 'print a table for a spreadsheet').conflicts('json'))
    .action((options: SharedOptions & { csv?: boolean }) =>
      withLibrary(options, ({ groups }) => {
        if (options.csv || options.json) console.log(groups.export(options.csv ? 'csv' : 'json').replace(/\n$/, ''));
        else print(options, {}, () => groupLines(groups));
      }),
    );

  addCommand(program, 'skipped', 'list the pictures that could not be read').action(async (options: SharedOptions) => {
    const { items } = await withLibrary(options, ({ photos }) => photos.skipped());
    const skipped = items.map(({ path, reason }) => ({ path, reason: skipWords(reason), code: reason.code }));
    print(options, { skipped }, () => [
      ...skipped.flatMap(({ path, reason }) => [path, `  ${reason}`]),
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
  const title =
    kind === 'duplicates' ? `Duplicates: ${counted(size, 'file')}` : `Similar shots: ${counted(size, 'shot')}`;
  return [gain > 0 ? `${title}, ${prettyBytes(gain)} to free` : title, ...members.flatMap(memberLines), ''];
}

/** A rejected shot is followed by the other files that go with it. */
function memberLines({ suggestion, relation, photo, shot, ...why }: Member): string[] {
  const line = (suggestion: string, relation: string, path: string): string =>
    `  ${suggestion.padEnd(6)}  ${relation.padEnd(9)}  ${path}`;
  const words = [shot && shotWords(shot), memberWords(why)].filter(Boolean).join('; ');
  const going = shot?.files.slice(1).filter(({ marked }) => marked) ?? [];
  return [
    `${line(suggestion, relation, photo.path)}  (${words})`,
    ...going.map(({ path }) => line('remove', 'with it', path)),
  ];
}
