import { InvalidArgumentError, Option, type Command } from 'commander';
import type { KeeperRule, Settings, SimilarShots } from '../core/library.ts';
import { addCommand, print, repeated, withLibrary, type SharedOptions } from './command.ts';

interface SettingsOptions extends SharedOptions {
  keeperRules?: KeeperRule[];
  prefer?: string[] | false;
  markAcrossDrives?: boolean;
  similarShots?: SimilarShots;
  processorShare?: number;
}

const RULES: KeeperRule[] = ['quality', 'oldest', 'newest', 'folder'];

export function addSettingsCommands(program: Command): void {
  addCommand(program, 'settings', 'show the settings, or change them')
    .option('--keeper-rules <rules>', `how to pick a keeper, in order: ${RULES.join(',')}`, keeperRules)
    .option('--prefer <dir>', 'the folders for the folder rule, best first (can be repeated)', repeated)
    .option('--no-prefer', 'prefer no folder')
    .option('--mark-across-drives', 'mark copies on another drive, which may be backups')
    .option('--no-mark-across-drives', 'only show them')
    .addOption(
      new Option('--similar-shots <reach>', 'how alike the shots of a group are').choices([
        'bursts',
        'retakes',
        'scene',
      ]),
    )
    .option('--processor-share <share>', 'the share of the cores that a scan uses, above 0 and up to 1', share)
    .action(async (options: SettingsOptions) => {
      const { keeperRules, prefer, markAcrossDrives, similarShots, processorShare } = options;
      const changes = {
        keeperRules,
        preferredFolders: prefer === false ? [] : prefer,
        markAcrossDrives,
        similarShots,
        processorShare,
      };
      const settings = await withLibrary(options, ({ settings }) => settings.update(changes).then(settings.get));
      print(options, settings, () => linesOf(settings));
    });
}

function linesOf(settings: Settings): string[] {
  return [
    `Keeper rules:        ${settings.keeperRules.join(', ')}`,
    `Preferred folders:   ${settings.preferredFolders.join(', ') || 'none'}`,
    `Mark across drives:  ${settings.markAcrossDrives ? 'yes' : 'no'}`,
    `Similar shots:       ${settings.similarShots}`,
    `Exclusions:          ${settings.exclusions.join(', ') || 'none'}`,
    `Processor share:     ${settings.processorShare}`,
  ];
}

function keeperRules(text: string): KeeperRule[] {
  const rules = text.split(',').map((rule) => rule.trim()) as KeeperRule[];
  if (rules.some((rule) => !RULES.includes(rule))) throw new InvalidArgumentError(`The rules are ${RULES.join(', ')}.`);
  return rules;
}

function share(text: string): number {
  if (!(Number(text) > 0 && Number(text) <= 1)) throw new InvalidArgumentError('It must be above 0 and up to 1.');
  return Number(text);
}
