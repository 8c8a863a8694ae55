import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { stepWords, type Mark } from '../core/library.ts';
import { addCommand, counted, print, withLibrary, type SharedOptions } from './command.ts';

const MARKS = {
  keep: 'never mark these files',
  remove: 'mark these files alone',
  keeper: 'make each the keeper of its group',
  reject: 'mark their shots, each with its RAW file, its JPEG and its copies',
  reset: 'take back every decision about them',
};

type Flag = keyof typeof MARKS;
type MarkOptions = SharedOptions & Partial<Record<Flag | 'withEdits' | 'undo', boolean>>;

export function addDecisionCommands(program: Command): void {
  const flags = Object.keys(MARKS) as Flag[];
  const command = addCommand(program, 'mark [path...]', 'record a decision about photos; "clean" acts on it');
  for (const flag of flags) {
    command.addOption(new Option(`--${flag}`, MARKS[flag]).conflicts(flags.filter((other) => other !== flag)));
  }
  command
    .option('--with-edits', 'with --reject, mark the shots’ edits too')
    .addOption(new Option('--undo', 'take back the last decision, from here or from the app').conflicts(flags))
    .action(async (paths: string[], options: MarkOptions) => {
      const wrongUsage = (message: string): never => command.error(`error: ${message}`);
      const flag = flags.find((flag) => options[flag]);
      if (options.withEdits && flag !== 'reject') wrongUsage('--with-edits needs --reject');
      if (options.undo) return paths.length > 0 ? wrongUsage('--undo takes no path') : undo(options);
      if (!flag) return wrongUsage(`say which decision: ${flags.map((flag) => `--${flag}`).join(', ')}`);
      if (paths.length === 0) wrongUsage('name at least one photo');
      await mark(
        [...new Set(paths.map((path) => resolve(path)))],
        options.withEdits ? 'reject-with-edits' : flag,
        options,
      );
    });
}

async function mark(paths: string[], decision: Mark, options: SharedOptions): Promise<void> {
  const { marked } = await withLibrary(options, async ({ decisions, groups }) => {
    await decisions.mark(paths, decision);
    return groups.totals();
  });
  print(options, { decision, paths, marked }, () => [`Recorded. ${counted(marked, 'file')} marked in all.`]);
}

async function undo(options: SharedOptions): Promise<void> {
  const step = await withLibrary(options, ({ decisions }) => decisions.undo());
  const undone = step ? stepWords(step.action) : null;
  print(options, { undone }, () => [undone ? `Undid ${undone}.` : 'There is no decision to undo.']);
}
