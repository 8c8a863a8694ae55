// What every command shares: its options, its library, its output and its exit status.
import { resolve } from 'node:path';
import { CommanderError, InvalidArgumentError, type Command } from 'commander';
import { defaultLibraryFile, explained, healingWords, isCorruption, openLibrary, UserError } from '../core/library.ts';
import type { Healing, Library, LibraryOptions } from '../core/library.ts';
import { withProgressBar } from './progress-bar.ts';
import { trash } from './trash.ts';

export interface SharedOptions {
  library: string;
  json?: boolean;
}

/** Adds a command that takes `--library` and `--json`. */
export function addCommand(parent: Command, nameAndArguments: string, description: string): Command {
  return parent
    .command(nameAndArguments)
    .description(description)
    .option('--library <file>', 'the library file', defaultLibraryFile())
    .option('--json', 'print one JSON document');
}

interface Use extends Pick<LibraryOptions, 'onEvent' | 'extractor'> {
  /** Running it a second time would do something else, as a second `undo` would. */
  once?: boolean;
  /** It brings the library up to date itself. */
  scans?: boolean;
}

/** Opens the library for as long as `use` takes. A library that proves damaged is healed, and `use` begins again. */
export async function withLibrary<Result>(
  options: SharedOptions,
  use: (library: Library) => Result | Promise<Result>,
  { once, scans, ...more }: Use = {},
): Promise<Result> {
  async function attempt(work: typeof use, verify: boolean): Promise<Result> {
    let healed: Healing | undefined;
    const onHealed = (healing: Healing): void => {
      healed = healing;
      tell(healingWords(healing));
    };
    const library = await openLibrary({ file: resolve(options.library), trash, verify, onHealed, ...more });
    try {
      if (once && healed && !healed.isWhole) throw new UserError('This command has changed nothing.');
      if (healed && !scans) await withProgressBar(library.scanner, () => library.scanner.scan());
      return await work(library);
    } finally {
      await library.close();
    }
  }
  const giveUp = (): never => {
    throw new UserError('The damage cut this command short. "twinlens history" shows how far it got.');
  };
  return attempt(use, false).catch((error) => {
    if (!isCorruption(error)) throw error;
    return attempt(once ? giveUp : use, true);
  });
}

/** Prints the result: as one line of JSON with `--json`, and otherwise as the lines that `readable` gives. */
export function print(options: SharedOptions, result: object, readable: () => string[]): void {
  const lines = options.json ? [JSON.stringify(result)] : readable().map(printable);
  process.stdout.write(lines.map((line) => `${line}\n`).join(''));
}

/** A message beside the result, on standard error. */
export function tell(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

/** A file's name may hold line breaks and escape sequences, which a terminal would obey. */
function printable(line: string): string {
  return line.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** "1 photo", "2,000 photos". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Parses an argument. */
export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(text);
}

/** Gathers the values of an option that can be repeated. */
export function repeated(value: string, earlier?: string[]): string[] {
  return [...(earlier || []), value];
}

/** Runs a program made with `exitOverride`, and gives its exit status: 0 it ran, 1 it failed, 2 wrong usage. */
export async function run(program: Command): Promise<number> {
  try {
    await program.parseAsync();
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    const failure = explained(error);
    if (failure instanceof UserError) tell(`twinlens: ${failure.message}`);
    else console.error('twinlens:', failure);
    return 1;
  }
}
