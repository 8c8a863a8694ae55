// Twinlens's side of the random sequences, and what must be true of the drives after each of its commands.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { BIN_NAME } from '../../core/disk/paths.ts';
import type { Library } from '../../core/library.ts';
import { CARDS, driveOf, sidecarOf, versionOf, type Desk, type File, type Files, type UserStep } from './desk.ts';
import { fault, noHardLinks, otherDrive, withHooks, type FAULTS } from './faults.ts';

export interface CommandStep {
  do: 'scan' | 'clean' | 'undo' | 'empty';
  /** For a clean-up. */
  options: { quarantine: boolean; link: boolean; merge: boolean; removeFolders: boolean; from: string | undefined };
  failure: { kind: (typeof FAULTS)[number]; at: number } | null;
  hardLinks: boolean;
}

/** What a command says it did. */
interface Report {
  removed?: string[];
  restored?: string[];
  emptied?: string[];
  refused?: unknown[];
}

/** A file that Twinlens has taken from the folders, and owes the user. */
interface Debt {
  cleanupId: number;
  name: string;
  file: File;
  heldAs: string;
  isLinked: boolean;
}

/** Only a merge writes a sidecar with the photo's whole name, and the rating is all that it can hold. */
const isMerged = (name: string) => /\.jpe?g\.xmp$/.test(name);

export const same = (a: File, b?: File) => a.content === b?.content && Math.abs(a.date - b.date) < 0.01;

/** Whether the folders have that picture in at least that quality and with its rating, or with those edits beside it. */
export function covers(files: Files, file: File, edits?: File) {
  const { picture, quality, isRated } = versionOf(file) ?? assert.fail('Not a picture');
  const others = [...files].filter(([, other]) => versionOf(other)?.picture === picture);
  if (edits) return others.some(([name]) => files.get(sidecarOf(name))?.content === edits.content);
  const versions = others.flatMap(([, other]) => versionOf(other) ?? []);
  const hasRating = others.some(([name, other]) => versionOf(other)?.isRated || files.has(`${name}.xmp`));
  return versions.some((other) => other.quality >= quality) && (!isRated || hasRating);
}

export class World {
  /** How often the steps that matter had an effect, over all sequences. */
  static readonly tally = {
    steps: 0,
    moved: 0,
    linked: 0,
    merged: 0,
    restored: 0,
    emptied: 0,
    refused: 0,
    failures: 0,
    waited: 0,
  };
  readonly #library: Library;
  readonly #desk: Desk;
  readonly #debts = new Set<Debt>();

  constructor(library: Library, desk: Desk) {
    this.#library = library;
    this.#desk = desk;
  }

  act(step: UserStep) {
    World.tally.steps++;
    this.#desk.act(step);
  }

  async run(step: CommandStep) {
    World.tally.steps++;
    const desk = this.#desk;
    const { removal } = this.#library;
    const before = desk.look();
    const last = removal.history().find(({ state }) => state === 'restorable')?.id;
    const failure = step.failure && fault(step.failure.kind, step.failure.at);
    const drives = ['card', 'quarantine'].map((name) => otherDrive(desk.pathOf(name)));
    const hooks = [...(failure ? [failure] : []), ...drives, ...(step.hardLinks ? [] : [noHardLinks])];
    const report = await withHooks(hooks, () => this.#command(step, last)).catch((error): Report => {
      if (!failure?.struck()) throw error;
      return {};
    });
    World.tally.refused += report.refused?.length ?? 0;
    if (failure?.struck()) {
      World.tally.failures++;
      // Until recovery, an empty file may still claim the name of one that was on its way back.
      const whole = [...desk.look().inFolders].filter(([, { content }]) => content !== '');
      this.#checkPictures(before.inFolders, new Map(whole));
      await removal.recover();
    }

    const after = desk.look();
    this.#checkPictures(before.inFolders, after.inFolders);
    const taken = this.#noteMoves(step, before, after);
    const settled = this.#checkDebts(step, before.inFolders, after);
    for (const [name, file] of after.inFolders) {
      const isExplained = same(file, before.inFolders.get(name)) || [...taken, ...settled].includes(name);
      if (!isExplained && isMerged(name)) this.#checkMerged(step, file, taken, before.inFolders, failure?.struck());
      else assert(isExplained, `${step.do} made or changed ${name}`);
    }
    assert(!removal.history().some(({ lost }) => lost), 'A file that is in its bin counts as lost');
    if (failure?.struck()) return;
    const reported = [report.removed, report.restored, report.emptied].flatMap((paths) => paths ?? []);
    const photos = [...taken, ...settled].filter((name) => !name.endsWith('.xmp'));
    const paths = photos.map((name) => desk.mountedPathOf(name));
    assert.deepEqual(reported.sort(), paths.sort(), 'The report is not what happened');
    if (step.do === 'undo') this.#checkUndone(last, before.inFolders);
  }

  /** Undoes every clean-up that is left, with each card in turn, after freeing the names that it needs. */
  async finish() {
    for (const card of CARDS) {
      this.#desk.act({ do: 'insert', card });
      for (let due; (due = [...this.#debts].filter(({ name }) => this.#desk.isPresent(driveOf(name)))).length > 0;) {
        const own = due.filter(({ cleanupId }) => cleanupId === due[0].cleanupId);
        for (const { name } of own) fs.rmSync(this.#desk.pathOf(name), { force: true });
        await this.#library.removal.undo(own[0].cleanupId);
        const { inFolders } = this.#desk.look();
        for (const debt of own) assert(same(debt.file, inFolders.get(debt.name)), `Undo forgot ${debt.name}`);
        for (const debt of own) this.#debts.delete(debt);
        World.tally.restored += own.length;
      }
    }
    assert.deepEqual([...this.#desk.look().inBins.keys()], [], 'Undo left files behind');
  }

  async #command({ do: command, options }: CommandStep, last?: number): Promise<Report> {
    const { removal, scanner, folders } = this.#library;
    if (command === 'scan') return scanner.scan().then(() => ({}));
    // Without a clean-up to undo, it would take an import back.
    if (command === 'undo') return last ? removal.undo(last) : {};
    if (command === 'empty') return removal.empty();
    const quarantine = options.quarantine ? this.#desk.pathOf('quarantine') : undefined;
    const from = options.from && this.#desk.pathOf(options.from);
    // Those are errors, which have tests of their own.
    if (from && (!fs.existsSync(from) || folders.protectedPaths().includes(from))) return {};
    return removal.clean({ ...options, quarantine, from });
  }

  /** A new sidecar has the rating of a photo that went. After a failure it may wait to be taken back. */
  #checkMerged(step: CommandStep, sidecar: File, taken: string[], before: Files, hasFailed?: boolean) {
    assert(step.do === 'clean' && step.options.merge, `${step.do} wrote a sidecar`);
    assert.match(sidecar.content, />5<\/xmp:Rating>/);
    const isForRating = taken.some((name) => isMerged(name) || versionOf(before.get(name) as File)?.isRated);
    assert(isForRating || hasFailed, 'A sidecar was written, and no rated photo went');
    World.tally.merged++;
  }

  /** A picture on a drive that is away makes up for nothing. */
  #present(files: Files): Files {
    return new Map([...files].filter(([name]) => this.#desk.isPresent(driveOf(name))));
  }

  #checkPictures(before: Files, after: Files) {
    const present = this.#present(after);
    for (const [name, file] of before) {
      const now = after.get(name);
      const isAway = !this.#desk.isPresent(driveOf(name));
      if (isAway || (name.startsWith(`${this.#desk.safe}/`) && !isMerged(name))) assert(now, `${name} is gone`);
      if (now) assert.equal(now.content, file.content, `${name} was overwritten`);
      if (isAway || !versionOf(file)) continue;
      const edits = before.get(sidecarOf(name));
      assert(covers(present, file), `The best version of ${name} is gone`);
      assert(!edits || covers(present, file, edits), `The edits of ${name} are gone`);
      assert(!edits || !now || after.has(sidecarOf(name)), `${name} stayed and its sidecar went`);
    }
  }

  /** Gives the names of the files that a clean-up took. Each must be in a new bin, as it was. */
  #noteMoves(step: CommandStep, before: ReturnType<Desk['look']>, after: typeof before) {
    const newlyHeld = [...after.inBins].filter(([name]) => !before.inBins.has(name));
    const origins = newlyHeld.map(([heldAs]) => this.#originOf(heldAs));
    const taken = [...before.inFolders].filter(
      // A merged sidecar goes again when its photo is back.
      ([name]) => origins.includes(name) || (!after.inFolders.has(name) && !isMerged(name)),
    );
    assert.equal(newlyHeld.length, taken.length, 'The bins did not get just what the folders lost');
    for (const [name, file] of taken) {
      assert.equal(step.do, 'clean', 'Only a clean-up takes files');
      assert(!name.startsWith(`${this.#desk.safe}/`), `${name} was protected`);
      const { from, link } = step.options;
      assert(!from || this.#desk.pathOf(name).startsWith(`${this.#desk.pathOf(from)}/`), `${name} is not in ${from}`);
      const [{ id: cleanupId, state }] = this.#library.removal.history();
      assert.equal(state, 'restorable', 'The clean-up is not in the history');
      const [heldAs] =
        newlyHeld.find(([held, other]) => this.#originOf(held) === name && same(file, other)) ??
        assert.fail(`${name} is in no bin`);
      const isLinked = after.inFolders.has(name);
      assert(link || !isLinked, `${name} was replaced`);
      this.#debts.add({ cleanupId, name, file, heldAs, isLinked });
      World.tally[isLinked ? 'linked' : 'moved']++;
    }
    return taken.map(([name]) => name);
  }

  #originOf(heldAs: string) {
    const parts = heldAs.split('/');
    const inBin = parts.slice(parts.findIndex((part) => BIN_NAME.test(part)) + 1).join('/');
    return parts[0] === 'quarantine' ? this.#desk.nameOf(this.#desk.pathOf(inBin)) : `${parts[0]}/${inBin}`;
  }

  /** Gives the names of the debts that have ended: by undo, or by emptying what the folders still have. */
  #checkDebts(step: CommandStep, before: Files, { inFolders, inBins }: ReturnType<Desk['look']>) {
    const ended = [...this.#debts].filter(({ file, heldAs }) => !same(file, inBins.get(heldAs)));
    const present = this.#present(inFolders);
    for (const debt of ended) {
      const { name, file } = debt;
      this.#debts.delete(debt);
      if (step.do === 'undo') {
        assert(same(file, inFolders.get(name)), `${name} is neither in place nor in its bin`);
        assert(debt.isLinked || !before.has(name), `Undo overwrote ${name}`);
        World.tally.restored++;
        continue;
      }
      assert.equal(step.do, 'empty', `${name} left its bin`);
      const isKept = versionOf(file)
        ? covers(present, file)
        : [...present.values()].some((other) => other.content === file.content);
      assert(isKept, `Emptying took the last of ${name}`);
      World.tally.emptied++;
    }
    return ended.map(({ name }) => name);
  }

  /** What an undo left in its bins had a reason to wait. */
  #checkUndone(cleanupId: number | undefined, before: Files) {
    const left = [...this.#debts].filter((debt) => debt.cleanupId === cleanupId);
    for (const { name, file, isLinked } of left) {
      const isAway = !this.#desk.isPresent(driveOf(name));
      const isTaken = before.has(name)
        ? !isLinked || before.get(name)?.content !== file.content
        : fs.lstatSync(this.#desk.pathOf(name), { throwIfNoEntry: false })?.isSymbolicLink();
      const waitsForPhoto = left.some((other) => other.name !== name && sidecarOf(other.name) === name);
      assert(isAway || isTaken || waitsForPhoto, `Undo did not restore ${name}`);
      if (isAway) World.tally.waited++;
    }
  }
}
