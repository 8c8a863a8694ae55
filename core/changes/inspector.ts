// The checks that stand between a mark and a move. They believe the disk, not the library.
import type { Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { readAttributes } from '../disk/attributes.ts';
import { isSameFile, look, namesIn, realPath, untouched } from '../disk/lookup.ts';
import { causeOf, hashFile, hashInBackground, isPlaceholder, readPhoto } from '../disk/reading.ts';
import { Refused } from '../disk/refusals.ts';
import { companionOwners, companionsByOwner, nestedSidecars } from '../folders/companion-names.ts';
import { readCompanion } from '../folders/companions.ts';
import { attributeLosses, companionLosses, tagsInSidecars, type Companion } from '../model/companions.ts';
import type { Loss } from '../model/reasons/losses.ts';
import type { Subject } from '../model/reasons/refusals.ts';
import { lostKinds, type TagDigests } from '../model/tags.ts';
import type { KnownFile } from '../store/marked-files.ts';
import { isInBin } from './bins.ts';

export type Expected = Pick<KnownFile, 'path' | 'hash'> & Partial<KnownFile> & { tags?: TagDigests };

export interface CompanionOnDisk extends Companion {
  path: string;
  /** The paths of all the files that it belongs to. */
  owners: string[];
}

/** Of one directory: the owners of each companion, and the companions of each owner. */
type Listing = Record<'owners' | 'companions', Map<string, string[]>>;

/** Up to this size a file is read in one piece, which is several times cheaper than a stream. */
const WHOLE_READ_BYTES = 64 << 20;

/** Each check throws a `Refused` that says why a file can't go. One inspector serves one command. */
export class Inspector {
  readonly #bins: string[];
  readonly #glance: boolean;
  readonly #hashes = new Map<string, { stats: Stats; hash: string }>();
  readonly #listings = new Map<string, Listing>();
  readonly #realDirectories = new Map<string, Promise<string>>();
  /** However many files are checked at once, one is in memory. */
  readonly #inTurn = pLimit(1);

  /** At a `glance`, which is enough for a plan, a file of the known size and date is not read. */
  constructor(bins: string[], depth: 'glance' | 'thorough') {
    this.#bins = bins;
    this.#glance = depth === 'glance';
  }

  /** A real file with the expected content. */
  async intact(file: Expected, subject: Subject = {}): Promise<Stats> {
    const unreadable = (error: unknown): never => {
      throw new Refused({ code: 'unreadable', cause: causeOf(error), ...subject });
    };
    const stats = await look(file.path).catch(unreadable);
    if (!stats) throw new Refused({ code: file.offline ? 'offline' : 'missing', ...subject });
    if (!stats.isFile()) throw new Refused({ code: stats.isSymbolicLink() ? 'only-a-link' : 'not-a-file', ...subject });
    if (isPlaceholder(file.path, stats)) throw new Refused({ code: 'placeholder', ...subject });
    if (this.#glance && stats.size === file.size && Math.abs(stats.mtimeMs - (file.modifiedAt ?? 0)) < 1) return stats;
    const hash = await this.hash(file.path, stats).catch(unreadable);
    if (hash !== file.hash) throw new Refused({ code: 'changed', ...subject });
    return stats;
  }

  /** A file that can stand for the one that is `going`. */
  async staysFor(going: { path: string; stats: Stats }, stayer: Expected): Promise<void> {
    const subject = { stayer: stayer.path };
    const { ino } = await this.stillStays(stayer);
    if (stayer.damaged) throw new Refused({ code: 'damaged', ...subject });
    if (ino === going.stats.ino && (await isSameFile(going.path, stayer.path)))
      throw new Refused({ code: 'same-file', ...subject });
    if (await this.isRemoved(stayer.path)) throw new Refused({ code: 'removed-already', ...subject });
  }

  stillStays(stayer: Expected): Promise<Stats> {
    return this.intact(stayer, { stayer: stayer.path });
  }

  async isRemoved(path: string): Promise<boolean> {
    return isInBin(await this.resolved(path), this.#bins);
  }

  /** The path of a real file, through no linked folder. */
  async resolved(path: string): Promise<string> {
    const directory = this.#realDirectories.get(dirname(path)) ?? realPath(dirname(path));
    this.#realDirectories.set(dirname(path), directory);
    return join(await directory, basename(path));
  }

  /** Reads a file once, unless it changes. */
  hash(path: string, stats: Stats): Promise<string> {
    return this.#inTurn(async () => {
      const known = this.#hashes.get(path);
      if (known && untouched(known.stats, stats)) return known.hash;
      const hash = await (stats.size > WHOLE_READ_BYTES ? hashFile(path) : readPhoto(path).then(hashInBackground));
      this.#hashes.set(path, { stats, hash });
      return hash;
    });
  }

  async companionsOf(path: string): Promise<CompanionOnDisk[]> {
    const directory = dirname(path);
    const listing = this.#listings.get(directory) ?? (await this.#list(directory));
    return (listing.companions.get(basename(path)) ?? []).map((name) => ({
      ...readCompanion(directory, name),
      path: join(directory, name),
      owners: (listing.owners.get(name) ?? []).map((owner) => join(directory, owner)),
    }));
  }

  /** A file whose extended attributes the stayer has too. Those that are `excused` may be lost. */
  addsNoAttribute(path: string, stayer: Expected, excused: string[] = []): void {
    const going = readAttributes(path);
    const losses = going.length > 0 ? attributeLosses(going, [...readAttributes(stayer.path), ...excused]) : [];
    if (losses.length > 0) throw new Refused({ code: 'holds-more', losses, stayer: stayer.path });
  }

  /** A stayer that has these tags, among its own or in its sidecars. */
  async holdsTags(stayer: Expected, tags?: TagDigests): Promise<void> {
    if (lostKinds(tags, [stayer.tags]).length === 0) return;
    const lost = lostKinds(tags, [stayer.tags, ...tagsInSidecars(await this.companionsOf(stayer.path))]);
    if (lost.length === 0) return;
    throw new Refused({ code: 'holds-more', losses: lost.map((code) => ({ code })), stayer: stayer.path });
  }

  /** Companions that hold nothing which the stayer's lack. Those that are `excused` may be lost. */
  async addNothing(
    going: (Companion & { path: string })[],
    stayer: Expected,
    excused: Companion[] = [],
  ): Promise<void> {
    const losses = await this.#losses(going, stayer, excused);
    if (losses.length > 0) throw new Refused({ code: 'holds-more', losses, stayer: stayer.path });
  }

  async #losses(going: (Companion & { path: string })[], stayer: Expected, excused: Companion[]): Promise<Loss[]> {
    if (going.length === 0) return [];
    const staying = await this.companionsOf(stayer.path);
    const losses = companionLosses(going, [...staying, ...excused], stayer.dated, stayer.tags);
    if (losses.length > 0 || this.#glance) return losses;
    // A long file's digest covers only its two ends.
    for (const holding of ['video', 'audio', 'edits'] as const) {
      for (const companion of going.filter(({ holds }) => holds[holding])) {
        const twin = staying.find(({ holds }) => holds[holding] === companion.holds[holding]);
        if (!twin || twin.path === companion.path || excused.length > 0) continue;
        if ((await hashFile(twin.path)) !== (await hashFile(companion.path))) return companionLosses([companion], []);
      }
    }
    return [];
  }

  /** Directories are looked at afresh after this. */
  forgetDirectories(): void {
    this.#listings.clear();
    this.#realDirectories.clear();
  }

  async #list(directory: string): Promise<Listing> {
    const names = await namesIn(directory);
    const owners = companionOwners([...names, ...(await nestedSidecars(directory, names))]);
    const listing = { owners, companions: companionsByOwner(owners) };
    this.#listings.set(directory, listing);
    return listing;
  }
}
