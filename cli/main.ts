#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command } from 'commander';
import { addBrowseCommands } from './browse-commands.ts';
import { addArchiveCommands } from './archive-commands.ts';
import { run } from './command.ts';
import { addDecisionCommands } from './decision-commands.ts';
import { addFolderCommands } from './folder-commands.ts';
import { addQueryCommands } from './query-commands.ts';
import { addRemovalCommands } from './removal-commands.ts';
import { addScanCommands } from './scan-commands.ts';
import { addSettingsCommands } from './settings-commands.ts';

const { version, description } = createRequire(import.meta.url)('#package');
const program = new Command('twinlens').description(description).version(version).exitOverride();
program.showHelpAfterError('Add --help to see how it is used.');
addScanCommands(program);
addQueryCommands(program);
addBrowseCommands(program);
addDecisionCommands(program);
addRemovalCommands(program);
addArchiveCommands(program);
addFolderCommands(program);
addSettingsCommands(program);

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') console.error(`twinlens: Cannot write the output. ${error.message}`);
  process.exit(error.code === 'EPIPE' ? 0 : 1);
});

process.exitCode = await run(program);
