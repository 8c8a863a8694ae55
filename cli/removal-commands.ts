import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import prettyBytes from 'pretty-bytes';
import type { CleanOptions, Cleanup, Plan, Refusal, Removal } from '../core/library.ts';
import { importLine } from './archive-commands.ts';
import { addCommand, counted, positiveInteger, print, tell, withLibrary, type SharedOptions } from './command.ts';
import { mergeAdvice, mergeLines } from './merge-lines.ts';
import { withProgressBar } from './progress-bar.ts';

type CleanFlags = SharedOptions & CleanOptions & { apply?: boolean };

const ALBUM_ADVICE =
  'Add --remove-folders to remove such folders, or --link to leave links in place of identical files.';

export function addRemovalCommands(program: Command): void {
  addCommand(program, 'clean', 'show the marked files, and with --apply move them to Recently Removed')
    .option('--apply', 'move the files')
    .addOption(new Option('--only <relation>', 'leave the copies').choices(['identical']))
    .option('--folder <dir>', 'only the marked files in this folder')
    .option('--from <dir>', 'remove from this folder alone what is safely held outside it, marked or not')
    .option('--link', 'leave a clone, or else a hard link, in place of each identical file')
    .option(
      '--merge',
      "also remove the copies that stay only for their tags, after writing those to the keeper's sidecar",
    )
    .addOption(
      new Option('--with-names', 'merge, and carry typed names as titles and album folders as keywords').implies({
        merge: true,
      }),
    )
    .addOption(
      new Option('--prefer <whose>', 'merge, with this value where two conflict')
        .choices(['keeper', 'copy'])
        .implies({ merge: true }),
    )
    .option('--remove-folders', 'also remove the folders that are left empty')
    .option('--quarantine <dir>', 'move them to this folder instead')
    .action((options: CleanFlags) =>
      withLibrary(options, ({ removal }) => (options.apply ? apply : showPlan)(removal, options), {
        once: options.apply,
      }),
    );

  addCommand(program, 'undo', 'restore a clean-up, or take back an import')
    .argument('[number]', 'its number in the history (default: the last that can be undone)', positiveInteger)
    .action(async (cleanupId: number | undefined, options: SharedOptions) => {
      const result = await withLibrary(options, ({ removal }) => removal.undo(cleanupId), { once: true });
      const nothing = result.restored.length + result.refused.length === 0;
      const restored = nothing
        ? 'No photo is waiting to be restored.'
        : `Restored ${counted(result.restored.length, 'photo')}.`;
      print(options, result, () => [
        ...(result.takenBack ?? result.restored),
        ...refusalLines(result.refused),
        result.takenBack ? `Took back ${counted(result.takenBack.length, 'imported file')}.` : restored,
      ]);
    });

  addCommand(program, 'history', 'list the clean-ups and imports').action(async (options: SharedOptions) => {
    const history = await withLibrary(options, async ({ removal, archive }) => {
      await removal.recover();
      return { cleanups: removal.history(), imports: archive.imports() };
    });
    const lines = [...history.cleanups.map(historyLine), ...history.imports.map(importLine)];
    print(options, history, () => (lines.length > 0 ? lines : ['No clean-ups yet.']));
  });

  addCommand(program, 'empty', 'send Recently Removed to the system trash')
    .argument('[number]', 'only this clean-up of the history', positiveInteger)
    .option('--permanently', 'delete for good the files on drives that have no trash')
    .action(async (cleanupId: number | undefined, options: SharedOptions & { permanently?: boolean }) => {
      const { permanently } = options;
      const result = await withLibrary(options, ({ removal }) => removal.empty({ cleanupId, permanently }), {
        once: true,
      });
      print(options, result, () => [
        ...refusalLines(result.refused),
        ...result.lost.map((path) => `Deleted or moved outside Twinlens: ${path}`),
        ...result.withoutTrash.map((path) => `No trash for ${path}`),
        `Emptied ${counted(result.emptied.length, 'photo')}, ${prettyBytes(result.bytes)}.`,
      ]);
      if (result.withoutTrash.length === 0) return;
      tell(
        `Kept ${counted(result.withoutTrash.length, 'file')} on a drive that has no trash. ` +
          'To delete them for good, run this again with --permanently.',
      );
    });

  addCommand(program, 'dismiss <path> <others...>', 'record that these photos are not duplicates').action(
    async (first: string, others: string[], options: SharedOptions) => {
      const paths = [first, ...others].map((path) => resolve(path));
      await withLibrary(options, ({ decisions }) => decisions.dismiss({ paths }));
      print(options, { dismissed: paths }, () => [`These ${counted(paths.length, 'photo')} are not duplicates.`]);
    },
  );
}

function cleanOptionsOf(flags: CleanFlags): CleanOptions {
  const { only, folder, from, link, removeFolders, quarantine, merge, withNames, prefer } = flags;
  return { only, folder, from, link, removeFolders, quarantine, merge, withNames, prefer };
}

async function planned(removal: Removal, options: CleanFlags): Promise<Plan> {
  const plan = await withProgressBar(removal, () => removal.plan(cleanOptionsOf(options)));
  plan.warnings.forEach(tell);
  return plan;
}

async function showPlan(removal: Removal, options: CleanFlags): Promise<void> {
  const plan = await planned(removal, options);
  const { files, bytes, refused, emptiedFolders } = plan;
  print(options, { applied: false, removed: files.map(({ path }) => path), ...plan }, () => [
    ...files.flatMap(({ path, stays, companions, identical }) => [
      path,
      ...companions.map((companion) => `  with   ${companion}`),
      `  ${options.link && identical ? 'links ' : 'stays '} ${stays}`,
    ]),
    ...mergeLines(plan.merged, 'Would merge'),
    ...refusalLines(refused),
    ...mergeAdvice(plan),
    ...emptiedFolders.map((path) => `${options.removeFolders ? 'Would remove' : 'Would leave empty'} ${path}`),
    ...(emptiedFolders.length > 0 && !options.removeFolders ? [ALBUM_ADVICE] : []),
    files.length === 0
      ? 'Nothing to remove.'
      : `Would remove ${counted(files.length, 'photo')} and free ${prettyBytes(bytes)}. Nothing moves without --apply.`,
  ]);
}

async function apply(removal: Removal, options: CleanFlags): Promise<void> {
  const plan = await planned(removal, options);
  const photoIds = plan.files.map(({ photoId }) => photoId);
  const cleaned = await withProgressBar(removal, () => removal.clean({ ...cleanOptionsOf(options), photoIds }));
  const { cleanupId, removed, linked = [], removedFolders = [] } = cleaned;
  const refused = [...plan.refused, ...cleaned.refused];
  const bytes = removal.history().find(({ id }) => id === cleanupId)?.bytes ?? 0;
  print(
    options,
    { applied: true, ...cleaned, refused, bytes, warnings: plan.warnings, conflicts: plan.conflicts },
    () => [
      ...removed,
      ...mergeLines(cleaned.merged, 'Merged'),
      ...refusalLines(refused),
      ...mergeAdvice(plan),
      ...removedFolders.map((path) => `Removed the empty folder ${path}`),
      ...(linked.length > 0 ? [`Left ${counted(linked.length, 'link')} in place of identical files.`] : []),
      removed.length === 0
        ? 'Nothing was removed.'
        : `Moved ${counted(removed.length, 'photo')} (${prettyBytes(bytes)}) to ${options.quarantine ?? 'Recently Removed'}. ` +
          '"twinlens undo" brings them back, and "twinlens empty" frees the space.',
    ],
  );
}

function historyLine(cleanup: Cleanup): string {
  const { id, at, state, photos, bytes } = cleanup;
  const fates = (['restored', 'emptied', 'lost'] as const).filter((fate) => cleanup[fate] > 0);
  const isMixed = fates.some((fate) => fate !== state);
  const parts = isMixed ? [`(${fates.map((fate) => `${cleanup[fate].toLocaleString('en')} ${fate}`).join(', ')})`] : [];
  const when = new Date(at).toLocaleString('sv');
  return [id, when, state.padEnd(10), counted(photos, 'photo'), prettyBytes(bytes), ...parts].join('  ');
}

function refusalLines(refused: Refusal[]): string[] {
  return refused.map(({ path, reason }) => `Refused ${path}: ${reason}`);
}
