// The imports of the random sequences, and what must be true after one, after taking one back, and of "safe to erase".
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import type { Library } from '../../core/library.ts';
import { driveOf, sidecarOf, versionOf, type Desk, type Files } from './desk.ts';
import { fault, noHardLinks, withHooks } from './faults.ts';
import { covers, same, type CommandStep } from './world.ts';

export interface ImportStep extends Pick<CommandStep, 'failure' | 'hardLinks'> {
  do: 'import' | 'take back';
  source: string;
  into: string;
  byDate: boolean;
}

export class Importer {
  static readonly tally = { imported: 0, takenBack: 0, keptBack: 0, safe: 0 };
  readonly #library: Library;
  readonly #desk: Desk;

  constructor(library: Library, desk: Desk) {
    this.#library = library;
    this.#desk = desk;
  }

  async run(step: ImportStep) {
    // What an earlier undo had to leave for later is not this command's doing.
    await this.#library.removal.recover();
    const before = this.#desk.look();
    const failure = step.failure && fault(step.failure.kind, step.failure.at);
    const hooks = [...(failure ? [failure] : []), ...(step.hardLinks ? [] : [noHardLinks])];
    const report = await withHooks(hooks, () => this.#command(step)).catch((error) => {
      if (!failure?.struck()) throw error;
    });
    await this.#library.removal.recover();

    const { inFolders, inBins } = this.#desk.look();
    assert.deepEqual(inBins, before.inBins, `${step.do} changed a bin`);
    const made = [...inFolders].filter(([name]) => !before.inFolders.has(name));
    const taken = [...before.inFolders].filter(([name, file]) => !same(file, inFolders.get(name)));
    assert.deepEqual(step.do === 'import' ? taken : made, [], `${step.do} changed a file`);
    const sources = [...this.#inside(step.source, new Map([...before.inFolders, ...before.inBins])).values()];
    for (const [name, file] of made) {
      assert(
        name.startsWith(`${step.into}/`) && sources.some((source) => same(source, file)),
        `${name} is no true copy`,
      );
    }
    // A source may lie in a bin, where undoing the import leaves it as it was.
    const present = [...inFolders, ...inBins].filter(([name]) => this.#desk.isPresent(driveOf(name)));
    for (const [name, { content }] of taken) {
      assert(!inFolders.has(name) && !name.startsWith(`${this.#desk.safe}/`), `${name} was changed, or protected`);
      assert(
        present.some(([, other]) => other.content === content),
        `Taking back took the last of ${name}`,
      );
    }
    Importer.tally.imported += made.length;
    Importer.tally.takenBack += taken.length;
    if (!report || failure?.struck()) return;

    const paths = [...made, ...taken].map(([name]) => this.#desk.pathOf(name));
    assert.deepEqual(report.paths.sort(), paths.sort(), 'The report is not what happened');
    if (step.do === 'take back') Importer.tally.keptBack += report.refused.length;
    else await this.#checkPromise(step.source, inFolders, report.refused.length === 0);
  }

  async #command({ do: command, source, into, byDate }: ImportStep) {
    const { archive, removal } = this.#library;
    if (command === 'take back') {
      const [last] = archive.imports();
      const result = last && (await removal.undo(last.id));
      return result && { paths: result.takenBack ?? [], refused: result.refused };
    }
    const options = { from: this.#desk.pathOf(source), into: this.#desk.pathOf(into), byDate };
    // Those are errors, which have tests of their own.
    if (!fs.existsSync(options.from) || !fs.existsSync(options.into)) return undefined;
    const { copied, refused } = await archive.import(options);
    return { paths: copied.map(({ to }) => to), refused };
  }

  /** After a whole import the source is safe to erase, and whenever a check says so, erasing it would lose nothing. */
  async #checkPromise(source: string, files: Files, isWhole: boolean) {
    const summary = await this.#library.archive.check(this.#desk.pathOf(source));
    assert(summary?.safe || !isWhole, `${source} is not safe after its import`);
    if (!summary?.safe) return;
    const erased = this.#inside(source, files);
    const rest = new Map([...files].filter(([name]) => !erased.has(name) && this.#desk.isPresent(driveOf(name))));
    for (const [name, file] of erased) {
      if (!versionOf(file)) continue;
      const edits = erased.get(sidecarOf(name));
      assert(covers(rest, file) && (!edits || covers(rest, file, edits)), `Erasing ${name} would lose something`);
      Importer.tally.safe++;
    }
  }

  #inside(folder: string, files: Files): Files {
    return new Map([...files].filter(([name]) => this.#desk.pathOf(name).startsWith(`${this.#desk.pathOf(folder)}/`)));
  }
}
