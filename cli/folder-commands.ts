import { isAbsolute } from 'node:path';
import type { Command } from 'commander';
import { canonical, UserError, type Folders, type Library } from '../core/library.ts';
import { addCommand, counted, print, tell, withLibrary, type SharedOptions } from './command.ts';

export function addFolderCommands(program: Command): void {
  addCommand(program, 'folders', 'list the added folders and the protected ones').action((options: SharedOptions) =>
    withLibrary(options, ({ folders }) => printFolders(folders, options)),
  );

  const addChange = (
    name: string,
    description: string,
    change: (folders: Folders, dir: string) => Promise<void>,
  ): void => {
    addCommand(program, `${name} <dir...>`, description).action((dirs: string[], options: SharedOptions) =>
      withLibrary(options, async ({ folders }) => {
        for (const dir of dirs) await change(folders, dir);
        printFolders(folders, options);
      }),
    );
  };
  addChange('forget', 'remove added folders from the library; no file is touched', (folders, dir) =>
    folders.remove(dir),
  );
  addChange('protect', 'never remove files from these folders', (folders, dir) => folders.protect(dir, true));
  addChange('unprotect', 'take a protection back', (folders, dir) => folders.protect(dir, false));

  addCommand(program, 'exclude', 'leave folders or patterns out of the library, or list those left out')
    .argument('[pattern...]', "a path such as ./Scans or /photos/Scans, or a pattern such as Screenshots or '*.png'")
    .action((patterns: string[], options: SharedOptions) =>
      withLibrary(options, async (library) => {
        const files = (): number => library.counts().photos + library.counts().skipped;
        for (const exclusion of patterns.map(exclusionOf)) {
          const before = files();
          await library.settings.update({ exclusions: [...library.settings.get().exclusions, exclusion] });
          if (before > 0 && files() === before) tell(`No photo in the library matches ${exclusion} so far.`);
        }
        printExclusions(library, options);
      }),
    );

  addCommand(program, 'unexclude <pattern...>', 'take exclusions back').action(
    (patterns: string[], options: SharedOptions) =>
      withLibrary(options, async (library) => {
        const { exclusions } = library.settings.get();
        const taken = patterns.map(exclusionOf);
        const unknown = taken.find((pattern) => !exclusions.includes(pattern));
        if (unknown !== undefined) throw new UserError(`${unknown} is not among the exclusions.`);
        await library.settings.update({ exclusions: exclusions.filter((pattern) => !taken.includes(pattern)) });
        printExclusions(library, options);
        tell('The next scan adds what they left out.');
      }),
  );
}

/** A path is absolute or begins with a dot folder. Anything else is a pattern, wherever the command is run. */
function exclusionOf(text: string): string {
  return isAbsolute(text) || /^\.\.?([/\\]|$)/.test(text) ? canonical(text) : text;
}

function printFolders(folders: Folders, options: SharedOptions): void {
  const result = { folders: folders.list(), protected: folders.protectedPaths() };
  print(options, result, () => [
    ...result.folders.map(
      ({ path, photos, offline }) => `${path}  (${counted(photos, 'photo')}${offline ? ', offline' : ''})`,
    ),
    ...(result.folders.length === 0 ? ['The library has no folders.'] : []),
    ...result.protected.map((path) => `Protected: ${path}`),
  ]);
}

function printExclusions({ settings }: Library, options: SharedOptions): void {
  const { exclusions } = settings.get();
  print(options, { exclusions }, () => (exclusions.length > 0 ? exclusions : ['Nothing is excluded.']));
}
