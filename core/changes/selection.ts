// Which of the marked files may go, and what goes with each. A plan and a clean-up both ask here.
import type { Stats } from 'node:fs';
import { dirname } from 'node:path';
import { checkWritable, look } from '../disk/lookup.ts';
import { withoutExtension } from '../disk/paths.ts';
import { isPlaceholder } from '../disk/reading.ts';
import { refusalOf, Refused } from '../disk/refusals.ts';
import type { Merged } from '../model/merge.ts';
import type { CleanOptions, Refusal } from '../model/removal.ts';
import type { KnownFile, MarkedFile } from '../store/marked-files.ts';
import type { Context } from './context.ts';
import { Inspector, type CompanionOnDisk } from './inspector.ts';
import { Merger, type Carriage } from './merger.ts';

export interface Approved extends Carriage {
  file: MarkedFile;
  stayer: KnownFile;
  stats: Stats;
  companions: (CompanionOnDisk & { stats: Stats })[];
  /** A link takes its place, and keeps its companions there. */
  isLinked: boolean;
}

type Checked = Pick<Approved, 'stayer' | 'stats'>;

/** A file with other hard links frees nothing. */
export function bytesFreed(stats: Stats): number {
  return stats.nlink > 1 ? 0 : stats.size;
}

/** The user's own choice covers those that the library knew of, and no newer ones. */
function excused<Held>(file: MarkedFile, column: 'companions' | 'attributes'): Held[] {
  return file.chosen ? JSON.parse(String(file.row[column] ?? '[]')) : [];
}

/** Equal for partners, such as a RAW file and its JPEG, that go in favour of partners. */
export function stemsOf({ path, stayer }: MarkedFile): string {
  return [path, stayer?.path ?? ''].map(withoutExtension).join('\0');
}

export function isIdentical({ hash, stayer }: MarkedFile): boolean {
  return hash === stayer?.hash;
}

export function mergedBy({ file, merge }: Approved): Merged[] {
  return merge?.fields.length ? [{ from: file.path, to: merge.path, fields: merge.fields }] : [];
}

export class Selection {
  readonly files: MarkedFile[];
  readonly refused: Refusal[] = [];
  readonly inspector: Inspector;
  readonly merger: Merger;
  readonly #context: Context;
  readonly #staysFor: Map<number | undefined, MarkedFile>;
  readonly #namesakes: Map<string, MarkedFile[]>;
  readonly #link: boolean;
  /** By path, with whether a link takes the place. */
  readonly #approved = new Map<string, boolean>();
  readonly #directoryChecks = new Map<string, Promise<void>>();

  static async of(
    context: Context,
    files: MarkedFile[],
    depth: 'glance' | 'thorough',
    options: CleanOptions,
  ): Promise<Selection> {
    await context.catalogues.updateFor(files);
    return new Selection(context, files, new Inspector(context.journal.bins(), depth), options);
  }

  private constructor(context: Context, files: MarkedFile[], inspector: Inspector, options: CleanOptions) {
    this.#link = options.link ?? false;
    this.merger = new Merger(context.mergeable, inspector, options);
    this.#context = context;
    this.files = files;
    this.inspector = inspector;
    this.#staysFor = new Map(files.map((file) => [file.stayer?.id, file]));
    this.#namesakes = Map.groupBy(files, stemsOf);
  }

  /** Undefined when the file is refused. */
  approve(file: MarkedFile): Promise<Approved | undefined> {
    return this.#conclude(file, this.#check(file));
  }

  /** Those that are not refused. It asks the disk about all of them at once, which hides a network's delay. */
  async approveAll(files: MarkedFile[]): Promise<Approved[]> {
    const checks = files.map((file) => this.#check(file));
    await Promise.allSettled(checks);
    const approved = [];
    for (const [index, file] of files.entries()) approved.push(await this.#conclude(file, checks[index]));
    return approved.filter((one) => one !== undefined);
  }

  /** Cheap to ask again, which a clean-up does right before the move. */
  async checkPair(file: MarkedFile, stayer: KnownFile): Promise<Stats> {
    const stats = await this.inspector.intact(file);
    const paths = new Set([file.path, await this.inspector.resolved(file.path)]);
    if ([...paths].some((path) => this.#context.folders.isProtected(path))) {
      throw new Refused({ code: 'protected' });
    }
    const catalogue = this.#context.catalogues.listing(file.path);
    if (catalogue) throw new Refused({ code: 'catalogued', catalogue });
    if (await this.inspector.isRemoved(file.path)) throw new Refused({ code: 'removed-already' });
    await this.inspector.staysFor({ path: file.path, stats }, stayer);
    this.inspector.addsNoAttribute(file.path, stayer, excused(file, 'attributes'));
    return stats;
  }

  refuse(path: string, error: unknown): void {
    this.refused.push(refusalOf(path, error, 'moved'));
  }

  async #check(file: MarkedFile): Promise<Checked> {
    const stayer = this.#stayerOf(file);
    const directory = dirname(file.path);
    const check = this.#directoryChecks.get(directory) ?? this.#checkDirectory(file);
    this.#directoryChecks.set(directory, check);
    await check;
    const stats = await this.checkPair(file, stayer);
    if (!file.chosen) await this.#checkPartners(file);
    return { stayer, stats };
  }

  /** If only one of a RAW file and its JPEG went, the two might be left in different folders. */
  async #checkPartners(file: MarkedFile): Promise<void> {
    for (const partner of this.#namesakes.get(stemsOf(file)) ?? []) {
      // One that has gone, with an earlier batch, needs no check.
      if (partner.stayer?.id === file.stayer?.id || this.#approved.has(partner.path)) continue;
      try {
        const stayer = this.#stayerOf(partner);
        await this.checkPair(partner, stayer);
        await this.inspector.addNothing(
          await this.inspector.companionsOf(partner.path),
          { ...stayer, tags: this.#context.mergeable.tagsOf(stayer) },
          excused(partner, 'companions'),
        );
      } catch {
        // The partner's own refusal gives the cause.
        throw new Refused({ code: 'partner-stays', partner: partner.path });
      }
    }
  }

  async #checkDirectory(file: MarkedFile): Promise<void> {
    if (!(await this.#context.drives.isPresent(file))) throw new Refused({ code: 'drive-away', folder: file.folder });
    if (await this.#context.drives.isInProtected(dirname(file.path))) throw new Refused({ code: 'protected' });
    await checkWritable(dirname(file.path));
  }

  /** In the files' order, since a companion that several share goes with the last of them. */
  async #conclude(file: MarkedFile, check: Promise<Checked>): Promise<Approved | undefined> {
    try {
      const { stayer, stats } = await check;
      const isLinked = this.#link && isIdentical(file);
      if (isLinked && (await look(stayer.path))?.dev !== stats.dev) {
        throw new Refused({ code: 'link-across-drives', stayer: stayer.path });
      }
      const own = await this.inspector.companionsOf(file.path);
      if (file.chosen) await this.inspector.addNothing(own, stayer, excused(file, 'companions'));
      const carriage = file.chosen ? {} : await this.merger.carry(file, stayer, own);
      const companions = await this.#goingWith(file, own);
      this.#approved.set(file.path, isLinked);
      return { file, stayer, stats, companions: isLinked ? [] : companions, isLinked, ...carriage };
    } catch (error) {
      this.refuse(file.path, error);
      return undefined;
    }
  }

  /** A file that stays for another never goes in the same clean-up, so no set of marks can take a whole group. */
  #stayerOf(file: MarkedFile): KnownFile {
    if (!file.stayer) throw new Refused({ code: 'no-stayer' });
    const dependant = this.#staysFor.get(file.id);
    if (dependant) throw new Refused({ code: 'stays-for', dependant: dependant.path });
    if (!file.chosen && !file.confirmed) throw new Refused({ code: 'unconfirmed', stayer: file.stayer.path });
    return file.stayer;
  }

  async #goingWith(file: MarkedFile, companions: CompanionOnDisk[]): Promise<Approved['companions']> {
    const going = [];
    for (const companion of companions) {
      if (!companion.owners.every((owner) => owner === file.path || this.#approved.get(owner) === false)) continue;
      const stats = await look(companion.path);
      if (stats?.isFile() && !isPlaceholder(companion.path, stats)) going.push({ ...companion, stats });
    }
    return going;
  }
}
