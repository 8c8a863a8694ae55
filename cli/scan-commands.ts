import { Option, type Command } from 'commander';
import type { ExtractorName, Library, LibraryEvent, ScanSummary } from '../core/library.ts';
import { addCommand, counted, print, repeated, tell, withLibrary, type SharedOptions } from './command.ts';
import { withProgressBar } from './progress-bar.ts';
import { totalsLine } from './query-commands.ts';

type ScanOptions = SharedOptions & { protect?: string[]; extractor?: ExtractorName };

export function addScanCommands(program: Command): void {
  addScanning(program, 'scan', 'add folders, bring all known folders up to date, and group').action(scan);
  addScanning(program, 'watch', 'scan, and keep up with changes until interrupted').action(watch);
}

function addScanning(program: Command, name: string, description: string): Command {
  const extractor = new Option('--extractor <name>', 'what describes the photos; the library remembers it');
  return addCommand(program, name, description)
    .argument('[dir...]', 'folders to add')
    .option('--protect <dir>', 'never remove files from this folder (can be repeated)', repeated)
    .addOption(extractor.choices(['wasm', 'opencv']));
}

async function scan(dirs: string[], options: ScanOptions): Promise<void> {
  const work = async (library: Library): Promise<void> => {
    await addFolders(library, dirs, options);
    const summary = await withProgressBar(library.scanner, () => library.scanner.scan());
    for (const { path, offline } of library.folders.list()) if (offline) tell(`${path} is offline.`);
    print(options, summary, () => [summaryLine(summary), ...findings(library, summary)]);
  };
  await withLibrary(options, work, { scans: true, extractor: options.extractor });
}

async function watch(dirs: string[], options: ScanOptions): Promise<void> {
  const onEvent = (event: LibraryEvent): void => {
    if (event.type === 'scanned') print(options, event.summary, () => [summaryLine(event.summary)]);
    if (event.type === 'error') tell(event.message);
    if (event.type === 'damaged') tell('The library is damaged. Run this command again to heal it.');
  };
  const interrupted = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  const work = async (library: Library): Promise<void> => {
    await addFolders(library, dirs, options);
    await Promise.race([interrupted, library.scanner.watch().then(() => interrupted)]);
  };
  await withLibrary(options, work, { scans: true, extractor: options.extractor, onEvent });
}

async function addFolders({ folders }: Library, dirs: string[], { protect = [] }: ScanOptions): Promise<void> {
  // First, so that a mistyped protection leaves no folder added without it.
  for (const dir of protect) await folders.protect(dir, true);
  folders.add(dirs);
  // To protect a folder that is no part of the library would do nothing.
  folders.add(protect.filter((dir) => !folders.overlaps(dir)));
  if (folders.list().length === 0) tell('The library has no folders yet. Name one, as in: twinlens scan ~/Pictures');
}

function summaryLine({ photos, videos, described, skipped, offline }: ScanSummary): string {
  const count = (number: number): string => number.toLocaleString('en');
  const files = counted(photos, 'photo') + (videos > 0 ? ` and ${counted(videos, 'video')}` : '');
  return `${files}: ${count(described)} described, ${count(offline)} offline. ${counted(skipped, 'file')} skipped.`;
}

function findings(library: Library, { skipped }: ScanSummary): string[] {
  const totals = library.groups.totals();
  const hasGroups = totals.groups.duplicates + totals.groups.similar > 0;
  return [
    totalsLine(totals),
    ...(hasGroups ? ['See the groups with: twinlens groups'] : []),
    ...(skipped > 0 ? ['See why files were skipped with: twinlens skipped'] : []),
  ];
}
