// The checks that stand between a mark and a move. They believe the disk, not the library.
import type { Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../errors.ts';
import { companionLoss, companionOwners, readCompanion, type Companion } from '../folders/companions.ts';
import { causeOf, hashFile, isPlaceholder } from '../folders/content.ts';
import type { KnownFile } from '../store/marked-files.ts';
import { isInBin } from './bins.ts';
import { isSameFile, look, namesIn, realPath, untouched } from './disk.ts';

export type Expected = Pick<KnownFile, 'path' | 'hash'> & Partial<KnownFile>;

export interface CompanionOnDisk extends Companion {
  path: string;
  /** The paths of all the files that it belongs to. */
  owners: string[];
}

type Listing = Map<string, { name: string; owners: string[] }[]>;

const subjectFor = (stayer: Expected): string => `The file that stays for it, ${stayer.path},`;

/** Each check throws a UserError that says why a file can't go. One inspector serves one command. */
export class Inspector {
  readonly #bins: string[];
  readonly #glance: boolean;
  readonly #hashes = new Map<string, { stats: Stats; hash: string }>();
  readonly #listings = new Map<string, Listing>();

  /** At a `glance`, which is enough for a plan, a file of the known size and date is not read. */
  constructor(bins: string[], depth: 'glance' | 'thorough') {
    this.#bins = bins;
    this.#glance = depth === 'glance';
  }

  /** A real file with the expected content. */
  async intact(file: Expected, subject = 'It'): Promise<Stats> {
    const refuse = (fault: string): UserError => new UserError(`${subject} ${fault}`);
    const unreadable = (error: unknown): never => {
      throw refuse(`can't be read. ${causeOf(error)}`);
    };
    const stats = await look(file.path).catch(unreadable);
    if (!stats) throw refuse(file.offline ? 'is on a drive that is offline' : 'is no longer there');
    if (!stats.isFile()) throw refuse(stats.isSymbolicLink() ? 'is only a link' : 'is no longer a file');
    if (isPlaceholder(stats)) throw refuse('is a cloud placeholder');
    if (this.#glance && stats.size === file.size && Math.abs(stats.mtimeMs - (file.modifiedAt ?? 0)) < 1) return stats;
    const hash = await this.hash(file.path, stats).catch(unreadable);
    if (hash !== file.hash) throw refuse('has changed since it was compared');
    return stats;
  }

  /** A file that can stand for the one at `going`. */
  async staysFor(going: string, stayer: Expected): Promise<void> {
    const subject = subjectFor(stayer);
    await this.stillStays(stayer);
    if (stayer.damaged) throw new UserError(`${subject} is damaged`);
    if (await isSameFile(going, stayer.path)) throw new UserError(`${subject} is the same file under another name`);
    if (await this.isRemoved(stayer.path)) throw new UserError(`${subject} has been removed itself`);
  }

  async stillStays(stayer: Expected): Promise<void> {
    await this.intact(stayer, subjectFor(stayer));
  }

  async isRemoved(path: string): Promise<boolean> {
    return isInBin(await realPath(path), this.#bins);
  }

  /** Reads a file once, unless it changes. */
  async hash(path: string, stats: Stats): Promise<string> {
    const known = this.#hashes.get(path);
    if (known && untouched(known.stats, stats)) return known.hash;
    const hash = await hashFile(path);
    this.#hashes.set(path, { stats, hash });
    return hash;
  }

  async companionsOf(path: string): Promise<CompanionOnDisk[]> {
    const directory = dirname(path);
    const listing = this.#listings.get(directory) ?? (await this.#list(directory));
    return (listing.get(basename(path)) ?? []).map(({ name, owners }) => ({
      ...readCompanion(directory, name),
      path: join(directory, name),
      owners: owners.map((owner) => join(directory, owner)),
    }));
  }

  /** What the companions hold that the stayer's lack. Those that are `excused` may be lost. */
  async loss(
    going: (Companion & { path: string })[],
    stayer: Expected,
    excused: Companion[] = [],
  ): Promise<string | undefined> {
    if (going.length === 0) return undefined;
    const staying = await this.companionsOf(stayer.path);
    const loss = companionLoss(going, [...staying, ...excused], stayer.dated);
    if (loss || this.#glance) return loss;
    // A video's digest covers only its two ends.
    for (const video of going.filter(({ holds }) => holds.video)) {
      const twin = staying.find(({ holds }) => holds.video === video.holds.video);
      if (!twin || twin.path === video.path || excused.length > 0) continue;
      if ((await hashFile(twin.path)) !== (await hashFile(video.path))) return companionLoss([video], []);
    }
    return undefined;
  }

  /** Directories are listed afresh after this. */
  forgetListings(): void {
    this.#listings.clear();
  }

  async #list(directory: string): Promise<Listing> {
    const listing: Listing = new Map();
    for (const [name, owners] of companionOwners(await namesIn(directory))) {
      for (const owner of owners) listing.set(owner, [...(listing.get(owner) ?? []), { name, owners }]);
    }
    this.#listings.set(directory, listing);
    return listing;
  }
}
