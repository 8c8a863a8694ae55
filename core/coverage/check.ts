// Says of every file in a folder whether the archive has it.
import { basename, dirname, join, relative } from 'node:path';
import pMap from 'p-map';
import { causeOf, hashFile } from '../disk/reading.ts';
import { companionOwners, directoryOfOwners, holdingOf, isSidecarName } from '../folders/companion-names.ts';
import type { VectorIndex } from '../matching/vector-index.ts';
import { isHeld, type ArchiveProgress } from '../model/archive.ts';
import { Videos } from '../scan/videos.ts';
import { CoverageStore } from '../store/coverage.ts';
import type { Database } from '../store/database.ts';
import { SettingsStore } from '../store/settings.ts';
import { WorkerLost, type Pool } from '../workers/pool.ts';
import { ABSENT, Assessor, type Answer, type Assessment, type Tools } from './assessor.ts';
import { Comparer } from './comparer.ts';
import { Holders } from './holders.ts';
import { listAll, type FoundFile } from './listing.ts';
import { Rules } from './rules.ts';
import { Surroundings } from './surroundings.ts';

export interface CheckEngine {
  db: Database;
  pool: Pool;
  index(): Promise<VectorIndex>;
}

export interface CheckOptions extends Pick<Tools, 'signal' | 'onThumbnail'> {
  /** Both canonical. */
  folder: string;
  against: string[];
  onProgress(progress: ArchiveProgress): void;
}

/** The sidecars that are compared by what they say. Any other companion is held only byte for byte. */
const UNDERSTOOD = /\.(json|xmp)$/i;

/** By path. It writes nothing, in the library or elsewhere. */
export async function check({ db, pool, index }: CheckEngine, options: CheckOptions): Promise<Assessment[]> {
  const { folder, signal, onProgress } = options;
  const { entries, directories } = await listAll(folder, signal, (done) =>
    onProgress({ phase: 'listing', done, total: 0 }),
  );
  const known = new CoverageStore(db).withSizes(entries.map(({ size }) => size));
  const surroundings = new Surroundings();
  const tools: Tools = {
    ...options,
    db,
    holders: new Holders({ ...options, directories }, known),
    surroundings,
    rules: new Rules(surroundings, new SettingsStore(db).get()),
    comparer: new Comparer(db, pool, index),
    videos: new Videos(db, pool),
  };
  const checker = new Checker(tools, entries);
  let done = 0;
  // Companions come last, since their status follows from that of their photos.
  for (const some of checker.rounds()) {
    const assess = async (entry: FoundFile): Promise<void> => {
      await checker.assess(entry);
      onProgress({ phase: 'checking', done: ++done, total: entries.length });
    };
    await pMap(some, assess, { concurrency: pool.size + 1, signal });
  }
  signal.throwIfAborted();
  return checker.assessments();
}

class Checker {
  readonly #tools: Tools;
  readonly #assessor: Assessor;
  readonly #entries: FoundFile[];
  readonly #owners: Map<string, string[]>;
  readonly #answers = new Map<string, Answer>();

  constructor(tools: Tools, entries: FoundFile[]) {
    this.#tools = tools;
    this.#assessor = new Assessor(tools);
    this.#entries = entries;
    this.#owners = ownersOf(entries);
  }

  rounds(): FoundFile[][] {
    return [false, true].map((wanted) => this.#entries.filter(({ path }) => this.#owners.has(path) === wanted));
  }

  assessments(): Assessment[] {
    return this.#entries.map(({ path, size, modifiedAt }) => {
      return { path, bytes: size, modifiedAt, owners: this.#owners.get(path), ...this.#answerFor(path) };
    });
  }

  async assess(entry: FoundFile): Promise<void> {
    const answer = await this.#answer(entry).catch((error: Error): Answer => {
      const failure = error.cause ?? error;
      if (!(error instanceof WorkerLost) && !Object.hasOwn(failure, 'syscall')) throw error;
      return { status: 'unreadable', in: null, reason: { code: 'cannot-read', cause: causeOf(failure) } };
    });
    this.#answers.set(entry.path, answer);
  }

  async #answer(entry: FoundFile): Promise<Answer> {
    if (entry.problem) return { status: 'unreadable', in: null, reason: entry.problem };
    const owners = this.#owners.get(entry.path);
    if (owners) return this.#companion(entry, owners);
    const answer = await this.#assessor.assess(entry);
    if (answer.status !== 'new' || !isSidecarName(basename(entry.path))) return answer;
    return (await this.#twinAmong(entry, await this.#tools.holders.loneSidecarsOfSize(entry.size))) ?? answer;
  }

  /** A companion is held only beside the file that holds its photo: anywhere else it would belong to another. */
  async #companion(entry: FoundFile, owners: string[]): Promise<Answer> {
    for (const owner of owners) {
      const answer = this.#answerFor(owner);
      if (!answer.in) continue;
      const twin = await this.#twinAmong(entry, await this.#tools.surroundings.companionsOf(answer.in));
      if (twin) return twin;
      if (!isHeld(answer)) continue;
      if (UNDERSTOOD.test(entry.path)) return { status: 'covered', in: answer.in, reason: { code: 'adds-nothing' } };
      // The rules know a long recording only by its two ends.
      const losses = [{ code: `sidecar-${holdingOf(basename(entry.path)) ?? 'edits'}` as const }];
      const reason = { code: 'not-markable', obstacle: { code: 'holds-more', losses } } as const;
      this.#answers.set(owner, { ...answer, status: 'better', reason });
    }
    return { ...ABSENT, reason: { code: 'absent-with-owner', owner: basename(owners[0]) } };
  }

  async #twinAmong({ path }: FoundFile, candidates: string[]): Promise<Answer | undefined> {
    const { holders, signal } = this.#tools;
    const hash = candidates.length > 0 && (await hashFile(path, signal));
    for (const candidate of candidates) {
      if ((await holders.hashOf(candidate)) === hash)
        return { status: 'identical', in: candidate, reason: { code: 'same-bytes' } };
    }
    return undefined;
  }

  #answerFor(path: string): Answer {
    return this.#answers.get(path) ?? ABSENT;
  }
}

/** For each companion among the entries, the paths of the files that it belongs to. */
function ownersOf(entries: FoundFile[]): Map<string, string[]> {
  const owners = new Map<string, string[]>();
  const homeOf = ({ path }: FoundFile): string =>
    isSidecarName(basename(path)) ? directoryOfOwners(path) : dirname(path);
  for (const [directory, here] of Map.groupBy(entries, homeOf)) {
    for (const [name, files] of companionOwners(here.map(({ path }) => relative(directory, path)))) {
      owners.set(
        join(directory, name),
        files.map((file) => join(directory, file)),
      );
    }
  }
  return owners;
}
