// The user's side of the random sequences: a fixed drive, two cards that take turns at one path, and what a user does
// to them without telling Twinlens.
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { RECENTLY_REMOVED } from '../../core/disk/paths.ts';
import { jpeg, mirror, scene } from '../support/pictures.ts';

const [LARGE, SMALL] = [256, 160].map((width) => ({ width, height: width * 0.75 }));

const PLAIN = [
  { picture: 'first', quality: 2, bytes: await jpeg(scene(1, LARGE)) },
  { picture: 'first', quality: 1, bytes: await jpeg(scene(1, SMALL), { quality: 70 }) },
  { picture: 'first, mirrored', quality: 2, bytes: await jpeg(mirror(scene(1, LARGE))) },
  { picture: 'second', quality: 2, bytes: await jpeg(scene(2, LARGE)) },
  { picture: 'second', quality: 1, bytes: await jpeg(scene(2, SMALL), { quality: 70 }) },
];

/** The same JPEG with five stars in its XMP. */
function rated(bytes: Uint8Array) {
  const rdf = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"';
  const description = '<rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:Rating="5"/>';
  const packet = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF ${rdf}>${description}</rdf:RDF></x:xmpmeta>`;
  const segment = Buffer.from(`\xff\xe1..http://ns.adobe.com/xap/1.0/\0${packet}`, 'latin1');
  segment.writeUInt16BE(segment.length - 2, 2);
  return Buffer.concat([bytes.subarray(0, 2), segment, bytes.subarray(2)]);
}

/** The truth about each run of bytes, which the library has to work out for itself. An edit is a picture of its own. */
export const VERSIONS = [
  ...PLAIN.map((version) => ({ ...version, isRated: false })),
  ...PLAIN.map((version) => ({ ...version, isRated: true, bytes: rated(version.bytes) })),
].map((version) => ({ ...version, content: Buffer.from(version.bytes).toString('latin1') }));

const BY_CONTENT = new Map(VERSIONS.map((version) => [version.content, version]));

export const CARDS = ['first card', 'second card'] as const;
const DRIVES = ['photos', ...CARDS] as const;
export type Drive = (typeof DRIVES)[number];

/** `photos/safe` starts as the protected folder. `card` is where either card is mounted. */
export const FOLDERS = ['photos/a', 'photos/b', 'photos/safe', 'card/a', 'card/b'];
/** `x.jpg` and `x.jpeg` share a sidecar. */
export const NAMES = [
  ...['x.jpg', 'y.jpg', 'a/x.jpg', 'a/x.jpeg', 'b/x.jpg', 'safe/x.jpg'].map((name) => `photos/${name}`),
  ...['x.jpg', 'y.jpg', 'a/x.jpg'].map((name) => `card/${name}`),
];

export type UserStep =
  | { do: 'copy' | 'hard link' | 'symbolic link' | 'rename'; from: number; to: string }
  | { do: 'edit'; from: number; version: number; keepDate: boolean }
  | { do: 'add'; to: string; version: number }
  | { do: 'write sidecar'; from: number; text: string }
  | { do: 'delete' | 'tag'; from: number }
  | { do: 'swap folders'; first: string; second: string }
  | { do: 'unplug'; leavesMountPoint: boolean }
  | { do: 'insert'; card: (typeof CARDS)[number] };

export interface File {
  content: string;
  date: number;
}

/** By the drive's name and the path on it, which unplugging doesn't change. */
export type Files = Map<string, File>;

export const sidecarOf = (path: string) => path.replace(/\.\w+$/, '.xmp');
export const versionOf = ({ content }: File) => BY_CONTENT.get(content);
export const driveOf = (name: string) => name.slice(0, name.indexOf('/')) as Drive;

export class Desk {
  readonly root: string;
  /** The name that the protected folder has now. */
  safe = 'photos/safe';
  #inserted?: Drive;

  /** Directories that are made within one tick of the clock have one time of birth, as no two cards do. */
  static async in(root: string) {
    for (const drive of DRIVES) await sleep(15).then(() => fs.mkdirSync(join(root, drive)));
    return new Desk(root);
  }

  private constructor(root: string) {
    this.root = root;
  }

  /** Empties every drive, and inserts the first card. */
  reset() {
    this.act({ do: 'insert', card: 'first card' });
    for (const top of DRIVES.map((drive) => this.pathOf(drive))) {
      for (const name of fs.readdirSync(top)) fs.rmSync(join(top, name), { recursive: true });
    }
    fs.rmSync(join(this.root, 'quarantine'), { recursive: true, force: true });
    fs.mkdirSync(this.pathOf((this.safe = 'photos/safe')));
  }

  isPresent(drive: Drive) {
    return drive === 'photos' || drive === this.#inserted;
  }

  /** Where a file or a drive is now. */
  pathOf(name: string) {
    return join(this.root, this.#inserted ? name.replace(this.#inserted, 'card') : name);
  }

  /** Where it is while its drive is in. */
  mountedPathOf(name: string) {
    return join(this.root, name.replace(/^\w+ card/, 'card'));
  }

  nameOf(path: string) {
    return path.slice(this.root.length + 1).replace(/^card/, this.#inserted ?? 'card');
  }

  /** The files of all drives, also of those that are away: what the user sees, and what the bins hold. */
  look() {
    const [inFolders, inBins]: Files[] = [new Map(), new Map()];
    const walk = (name: string, found: Files) => {
      for (const entry of fs.readdirSync(this.pathOf(name), { withFileTypes: true })) {
        const inner = `${name}/${entry.name}`;
        if (entry.isDirectory()) walk(inner, entry.name === RECENTLY_REMOVED ? inBins : found);
        if (!entry.isFile() || entry.name.startsWith('.twinlens-')) continue;
        const { mtimeMs: date } = fs.statSync(this.pathOf(inner));
        found.set(inner, { content: fs.readFileSync(this.pathOf(inner), 'latin1'), date });
      }
    };
    for (const drive of DRIVES) walk(drive, inFolders);
    if (fs.existsSync(this.pathOf('quarantine'))) walk('quarantine', inBins);
    return { inFolders, inBins };
  }

  /** It may well destroy a picture. */
  act(step: UserStep) {
    if (step.do === 'unplug' || step.do === 'insert') this.#changeCard(step);
    else if (step.do === 'swap folders') this.#swap(step.first, step.second);
    else this.#changeFile(step);
  }

  #changeCard(step: UserStep & { do: 'unplug' | 'insert' }) {
    const slot = join(this.root, 'card');
    if (this.#inserted) fs.renameSync(slot, join(this.root, this.#inserted));
    else if (fs.existsSync(slot)) fs.rmdirSync(slot);
    this.#inserted = step.do === 'insert' ? step.card : undefined;
    if (step.do === 'insert') fs.renameSync(join(this.root, step.card), slot);
    else if (step.leavesMountPoint) fs.mkdirSync(slot);
  }

  /** Gives each the other's name. If one isn't there, that is a rename. */
  #swap(first: string, second: string) {
    if (driveOf(first) !== driveOf(second)) return;
    const aside = `${driveOf(first)}/aside`;
    for (const [from, to] of [
      [first, aside],
      [second, first],
      [aside, second],
    ]) {
      if (fs.existsSync(join(this.root, from))) fs.renameSync(join(this.root, from), join(this.root, to));
      if (this.safe === from) this.safe = to;
    }
  }

  #changeFile(step: Exclude<UserStep, { do: 'unplug' | 'insert' | 'swap folders' }>) {
    const present = NAMES.map((name) => join(this.root, name)).filter((path) => fs.existsSync(path));
    const from = 'from' in step ? present[step.from % present.length] : '';
    const to = 'to' in step ? join(this.root, step.to) : '';
    if (from === undefined || from === to || ('to' in step && step.to.startsWith('card') && !this.#inserted)) return;
    const bytes = 'version' in step ? VERSIONS[step.version].bytes : fs.readFileSync(from);
    if (to) fs.mkdirSync(dirname(to), { recursive: true });
    if (to) fs.rmSync(to, { force: true });
    // It was a link to the file that has just been replaced.
    if (from && !fs.existsSync(from)) return;
    const isOneDrive = from && to && driveOf(this.nameOf(fs.realpathSync(from))) === driveOf(this.nameOf(to));

    if (step.do === 'hard link' && isOneDrive) fs.linkSync(fs.realpathSync(from), to);
    else if (step.do === 'symbolic link') fs.symlinkSync(from, to);
    else if (step.do === 'rename' && isOneDrive) fs.renameSync(from, to);
    else if (to) fs.writeFileSync(to, bytes);
    else if (step.do === 'write sidecar') fs.writeFileSync(sidecarOf(from), step.text);
    else if (step.do === 'tag') {
      // As most programs do it, in a new file.
      const index = VERSIONS.findIndex((version) => Buffer.from(bytes).equals(version.bytes));
      fs.rmSync(from);
      fs.writeFileSync(from, VERSIONS[PLAIN.length + (index % PLAIN.length)].bytes);
    } else if (step.do === 'edit') {
      const { atime, mtime, nlink } = fs.statSync(from);
      // Writing through a hard link would reach into Recently Removed.
      if (nlink > 1) fs.rmSync(from);
      fs.writeFileSync(from, bytes);
      if (step.keepDate) fs.utimesSync(from, atime, mtime);
    }
    if (step.do === 'delete' || step.do === 'rename') fs.rmSync(from, { force: true });
  }
}
