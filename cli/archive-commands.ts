import type { Command } from 'commander';
import prettyBytes from 'pretty-bytes';
import { UserError, type Archive, type Imported, type PastImport } from '../core/library.ts';
import { isHeld } from '../core/model/archive.ts';
import { checkAnswer, checkWords, overlapWords } from '../core/model/reasons/checks.ts';
import { addCommand, counted, print, repeated, withLibrary, type SharedOptions } from './command.ts';
import { withProgressBar } from './progress-bar.ts';

type CheckFlags = SharedOptions & { against?: string[] };
type ImportFlags = SharedOptions & { into: string; byDate?: boolean; apply?: boolean };

const STOPS = { cancelled: 'The import was cancelled', 'disk-full': 'The import stopped because the disk is full' };

export function addArchiveCommands(program: Command): void {
  addCommand(program, 'check <dir>', "say of every file in a folder whether the library's other folders have it")
    .option('--against <dir>', 'count only this part of the library (can be repeated)', repeated)
    .action((dir: string, options: CheckFlags) => withLibrary(options, ({ archive }) => check(archive, dir, options)));

  addCommand(program, 'import <dir>', 'show what a folder has that the library lacks, and with --apply copy it in')
    .requiredOption('--into <dir>', 'the folder to copy to')
    .option('--by-date', "copy into folders such as 2024/2024-05-17, and not into the source's")
    .option('--apply', 'copy the files')
    .action((dir: string, options: ImportFlags) => withLibrary(options, ({ archive }) => copy(archive, dir, options)));

  addCommand(program, 'overlaps', 'list the folders that lie wholly or mostly in another').action(
    async (options: SharedOptions) => {
      const overlaps = await withLibrary(options, (library) => library.overlaps.list());
      const lines = overlaps.map((row) => `${row.folder}: ${overlapWords(row, row.in)} (${prettyBytes(row.bytes)})`);
      print(options, { overlaps }, () => (lines.length > 0 ? lines : ['No folder lies mostly in another.']));
    },
  );
}

async function check(archive: Archive, dir: string, options: CheckFlags): Promise<void> {
  const summary = await withProgressBar(archive, () => archive.check(dir, options.against));
  if (!summary) throw new UserError('The check was cancelled.');
  const files = archive.checkedFiles().map(({ reason, ...file }) => {
    return { ...file, reason: checkWords(reason), code: reason.code };
  });
  print(options, { safe: summary.safe, files }, () => [
    ...files
      .filter((file) => !isHeld(file))
      .flatMap((file) => [
        `${file.status.padEnd(10)} ${file.path}: ${file.reason}`,
        ...(file.in ? [`  compare  ${file.in}`] : []),
      ]),
    checkAnswer(summary, summary.folder),
  ]);
}

async function copy(archive: Archive, from: string, options: ImportFlags): Promise<void> {
  const { into, byDate, apply = false } = options;
  const cancel = (): void => {
    // While the copies are only being scanned, an interrupt may end the command at once.
    if (archive.progress().phase === 'scanning') process.exit(1);
    archive.cancel();
  };
  process.once('SIGINT', cancel).once('SIGTERM', cancel);
  const result = await withProgressBar(archive, () => archive[apply ? 'import' : 'planImport']({ from, into, byDate }));
  print(options, { applied: apply, ...result }, () => [
    ...result.copied.flatMap((file) => [file.from, `  to  ${file.to}`]),
    ...result.refused
      .filter(({ code }) => code !== result.stopped)
      .map(({ path, reason }) => `Refused ${path}: ${reason}`),
    summaryOf(result, apply),
  ]);
  if (result.stopped) throw new UserError(`${STOPS[result.stopped]}. Run it again to copy the rest.`);
}

export function importLine({ id, at, from, into, files, bytes }: PastImport): string {
  const size = `${counted(files, 'file')}  ${prettyBytes(bytes)}`;
  return `${id}  ${new Date(at).toLocaleString('sv')}  ${'imported'.padEnd(10)}  ${size}  from ${from} into ${into}`;
}

function summaryOf({ copied, bytes, refused }: Imported, applied: boolean): string {
  const left =
    refused.length > 0 ? ` ${counted(refused.length, 'file')} ${applied ? 'could' : 'would'} not be copied.` : '';
  if (copied.length === 0) return `Nothing ${applied ? 'was copied' : 'to copy'}.${left}`;
  const files = `${counted(copied.length, 'file')} (${prettyBytes(bytes)})`;
  return applied
    ? `Copied ${files}.${left} "twinlens undo" takes them back while the source still has them.`
    : `Would copy ${files}.${left} Nothing is copied without --apply.`;
}
