// A small folder that a user and Twinlens take turns on, and what must be true of it after each turn.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { RECENTLY_REMOVED } from '../../core/disk/paths.ts';
import type { Library } from '../../core/library.ts';
import { jpeg, mirror, scene } from '../support/pictures.ts';
import { fault, noHardLinks, otherDrive, withHooks, type FAULTS } from './faults.ts';

const [LARGE, SMALL] = [256, 160].map((width) => ({ width, height: width * 0.75 }));

/** The truth about each run of bytes, which the library has to work out for itself. An edit is a picture of its own. */
export const VERSIONS = [
  { picture: 'first', quality: 2, bytes: await jpeg(scene(1, LARGE)) },
  { picture: 'first', quality: 1, bytes: await jpeg(scene(1, SMALL), { quality: 70 }) },
  { picture: 'first, mirrored', quality: 2, bytes: await jpeg(mirror(scene(1, LARGE))) },
  { picture: 'second', quality: 2, bytes: await jpeg(scene(2, LARGE)) },
  { picture: 'second', quality: 1, bytes: await jpeg(scene(2, SMALL), { quality: 70 }) },
].map((version) => ({ ...version, content: Buffer.from(version.bytes).toString('latin1') }));

/** `a/x.jpg` and `a/x.jpeg` share a sidecar, and `safe` is protected. */
export const NAMES = ['x.jpg', 'y.jpg', 'a/x.jpg', 'a/x.jpeg', 'a/y.jpg', 'b/x.jpg', 'safe/x.jpg'];

export type UserStep =
  | { do: 'copy' | 'hard link' | 'symbolic link' | 'rename'; from: number; to: string }
  | { do: 'edit'; from: number; version: number; keepDate: boolean }
  | { do: 'add'; to: string; version: number }
  | { do: 'write sidecar'; from: number; text: string }
  | { do: 'delete'; from: number };

export interface CommandStep {
  do: 'scan' | 'clean' | 'clean to another drive' | 'undo' | 'empty';
  failure: { kind: (typeof FAULTS)[number]; at: number } | null;
  hardLinks: boolean;
}

interface File {
  content: string;
  date: number;
}
type Files = Map<string, File>;

const sidecarOf = (path: string) => path.replace(/\.\w+$/, '.xmp');
const versionOf = ({ content }: File) => VERSIONS.find((version) => version.content === content);
const same = (a: File, b?: File) => a.content === b?.content && Math.abs(a.date - b.date) < 0.01;

function filesBelow(folder: string, found: Files = new Map()) {
  for (const entry of fs.existsSync(folder) ? fs.readdirSync(folder, { withFileTypes: true }) : []) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && entry.name !== RECENTLY_REMOVED) filesBelow(path, found);
    if (entry.isFile() && !entry.name.startsWith('.twinlens-')) {
      found.set(path, { content: fs.readFileSync(path, 'latin1'), date: fs.statSync(path).mtimeMs });
    }
  }
  return found;
}

/** Whether the folders have that picture in at least that quality, and with those edits beside it. */
function covers(files: Files, file: File, edits?: File) {
  const { picture, quality } = versionOf(file) ?? assert.fail('Not a picture');
  return [...files].some(([path, other]) => {
    const version = versionOf(other);
    if (version?.picture !== picture) return false;
    return edits ? files.get(sidecarOf(path))?.content === edits.content : version.quality >= quality;
  });
}

export class World {
  /** How often the steps that matter had an effect, over all sequences. */
  static readonly tally = { steps: 0, moved: 0, restored: 0, emptied: 0, refused: 0, failures: 0 };
  readonly #library: Library;
  readonly #photos: string;
  readonly #drive: string;
  /** What Twinlens has taken from the folders and owes the user, by clean-up. */
  readonly #owed = new Map<number, Files>();
  readonly #binOf = new Map<number, string>();

  constructor(library: Library, root: string) {
    this.#library = library;
    this.#photos = join(root, 'photos');
    this.#drive = join(root, 'drive');
    for (const folder of [this.#photos, this.#drive]) fs.rmSync(folder, { recursive: true, force: true });
    for (const name of NAMES) fs.mkdirSync(dirname(join(this.#photos, name)), { recursive: true });
    library.folders.add([this.#photos]);
  }

  /** The user doesn't tell Twinlens, and may well destroy a picture. */
  act(step: UserStep) {
    World.tally.steps++;
    const present = NAMES.map((name) => join(this.#photos, name)).filter((path) => fs.existsSync(path));
    const from = 'from' in step ? present[step.from % present.length] : '';
    const to = 'to' in step ? join(this.#photos, step.to) : '';
    if (from === undefined || from === to) return;
    const bytes = 'version' in step ? VERSIONS[step.version].bytes : fs.readFileSync(from);
    if (to) fs.rmSync(to, { force: true });
    // It was a link to the file that has just been replaced.
    if (from && !fs.existsSync(from)) return;

    if (step.do === 'add' || step.do === 'copy') fs.writeFileSync(to, bytes);
    else if (step.do === 'hard link') fs.linkSync(fs.realpathSync(from), to);
    else if (step.do === 'symbolic link') fs.symlinkSync(from, to);
    else if (step.do === 'rename') fs.renameSync(from, to);
    else if (step.do === 'delete') fs.rmSync(from);
    else if (step.do === 'write sidecar') fs.writeFileSync(sidecarOf(from), step.text);
    else if (step.do === 'edit') {
      const { atime, mtime, nlink } = fs.statSync(from);
      // Writing through a hard link would reach into Recently Removed.
      if (nlink > 1) fs.rmSync(from);
      fs.writeFileSync(from, bytes);
      if (step.keepDate) fs.utimesSync(from, atime, mtime);
    }
  }

  async run(step: CommandStep) {
    World.tally.steps++;
    const { removal, scanner } = this.#library;
    const before = filesBelow(this.#photos);
    const last = removal.history().find(({ state }) => state === 'restorable')?.id;
    const failure = step.failure && fault(step.failure.kind, step.failure.at);
    const hooks = [...(failure ? [failure] : []), otherDrive(this.#drive), ...(step.hardLinks ? [] : [noHardLinks])];
    const commands = {
      scan: () => scanner.scan().then(() => ({ refused: [] })),
      clean: () => removal.clean(),
      'clean to another drive': () => removal.clean({ quarantine: this.#drive }),
      undo: () => removal.undo(last),
      empty: () => removal.empty(),
    };
    const { refused } = await withHooks<{ refused: unknown[] }>(hooks, commands[step.do]).catch((error) => {
      if (!failure?.struck()) throw error;
      return { refused: [] };
    });
    World.tally.refused += refused.length;
    if (failure?.struck()) {
      World.tally.failures++;
      this.#checkPictures(before, filesBelow(this.#photos));
      await removal.recover();
    }

    const after = filesBelow(this.#photos);
    this.#checkPictures(before, after);
    this.#noteMoves(step, before, after);
    if (step.do === 'undo' && last) this.#noteUndo(last, before, after, Boolean(failure?.struck()));
    this.#checkOwed(step, after);
  }

  /** Undoes every clean-up that is left, after freeing the names that it needs. */
  async finish() {
    const { removal } = this.#library;
    for (const { id, state } of removal.history()) {
      if (state !== 'restorable') continue;
      for (const path of this.#owed.get(id)?.keys() ?? []) fs.rmSync(path, { force: true });
      const before = filesBelow(this.#photos);
      assert.deepEqual((await removal.undo(id)).refused, []);
      this.#noteUndo(id, before, filesBelow(this.#photos), false);
    }
    assert.deepEqual([...this.#held().keys()], [], 'Undo left files behind');
    assert.deepEqual(
      [...this.#owed.values()].flatMap((files) => [...files.keys()]),
      [],
      'Undo forgot files',
    );
  }

  #checkPictures(before: Files, after: Files) {
    for (const [path, file] of before) {
      if (after.has(path) || basename(dirname(path)) === 'safe') assert(same(file, after.get(path)), `${path} changed`);
      if (!versionOf(file)) continue;
      const edits = before.get(sidecarOf(path));
      assert(covers(after, file), `The best version of ${path} is gone`);
      assert(!edits || covers(after, file, edits), `The edits of ${path} are gone`);
      assert(!edits || !after.has(path) || after.has(sidecarOf(path)), `${path} stayed and its sidecar went`);
    }
  }

  #noteMoves(step: CommandStep, before: Files, after: Files) {
    const moved = new Map([...before].filter(([path]) => !after.has(path)));
    if (step.do !== 'undo') assert.equal(after.size + moved.size, before.size, `${step.do} made a file`);
    if (moved.size === 0) return;
    assert.match(step.do, /^clean/, 'Only a clean-up takes files');
    const [{ id, state }] = this.#library.removal.history();
    assert(state === 'restorable' && !this.#owed.has(id), 'The clean-up is not in the history');
    this.#owed.set(id, moved);
    const isNew = (bin: string) => ![...this.#binOf.values()].includes(bin) && filesBelow(bin).size > 0;
    this.#binOf.set(id, this.#bins().find(isNew) ?? assert.fail('The files are in no bin'));
    World.tally.moved += moved.size;
  }

  #noteUndo(id: number, before: Files, after: Files, failed: boolean) {
    const owed = this.#owed.get(id) ?? assert.fail('A clean-up that moved nothing can be undone');
    for (const [path, file] of owed) {
      if (before.has(path) || !same(file, after.get(path))) continue;
      owed.delete(path);
      World.tally.restored++;
    }
    for (const path of failed ? [] : owed.keys()) {
      const isTaken = before.has(path) || fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
      const waitsForPhoto = [...owed.keys()].some((other) => other !== path && sidecarOf(other) === path);
      assert(isTaken || waitsForPhoto, `Undo did not restore ${path}`);
    }
  }

  /** What is owed is in a bin, as it was. Only emptying ends a debt, and only for what the folders still have. */
  #checkOwed(step: CommandStep, inFolders: Files) {
    const held = this.#held();
    for (const [id, owed] of this.#owed) {
      for (const [path, file] of owed) {
        const name = path.slice(this.#photos.length);
        const places = [name, `/photos${name}`].map((end) => held.get(this.#binOf.get(id) + end));
        if (places.some((place) => same(file, place))) continue;
        assert.equal(step.do, 'empty', `${path} is neither in place nor in its bin`);
        const isKept = versionOf(file)
          ? covers(inFolders, file)
          : [...inFolders.values()].some((other) => other.content === file.content);
        assert(isKept, `Emptying took the last of ${path}`);
        owed.delete(path);
        World.tally.emptied++;
      }
    }
  }

  #bins() {
    const homes = [join(this.#photos, RECENTLY_REMOVED), this.#drive].filter((home) => fs.existsSync(home));
    return homes.flatMap((home) => fs.readdirSync(home).map((name) => join(home, name)));
  }

  #held(): Files {
    return new Map(this.#bins().flatMap((bin) => [...filesBelow(bin)]));
  }
}
