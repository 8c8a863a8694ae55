// Compares a picture that is not in the library with those that are, by the steps of a scan, and stores nothing.
import { UserError } from '../basics/errors.ts';
import { readPhoto } from '../disk/reading.ts';
import { runtimeFor } from '../features/runtime.ts';
import type { ContentOnDisk } from '../matching/opened-file.ts';
import type { VectorIndex } from '../matching/vector-index.ts';
import type { ExtractorName } from '../model/index.ts';
import { confirmed, type Verdict } from '../model/verdict.ts';
import { SCAN_TASKS, selfTest } from '../scan/self-test.ts';
import { ContentStore, type Description } from '../store/contents.ts';
import type { Database } from '../store/database.ts';
import { DescriptionStore } from '../store/descriptions.ts';
import { SettingsStore } from '../store/settings.ts';
import { moduleBeside, WorkerLost, type Pool } from '../workers/pool.ts';
import type { Relative } from './tasks.ts';

const TASKS = moduleBeside<typeof import('./tasks.ts')>(import.meta.url, 'tasks');

export interface DescribedFile {
  hash: string;
  description: Description;
}

export class Comparer {
  readonly #db: Database;
  readonly #pool: Pool;
  readonly #index: () => Promise<VectorIndex>;
  readonly #contents: ContentStore;
  readonly #descriptions: DescriptionStore;
  #extractor?: Promise<ExtractorName>;

  constructor(db: Database, pool: Pool, index: () => Promise<VectorIndex>) {
    this.#db = db;
    this.#pool = pool;
    this.#index = index;
    this.#contents = new ContentStore(db);
    this.#descriptions = new DescriptionStore(db);
  }

  /** Undefined for bytes that show no picture. It fails with the system's error for a file that can't be read. */
  async describe(path: string): Promise<DescribedFile | undefined> {
    const read = await readPhoto(path).catch((error: UserError) => {
      if (error.cause) throw error.cause;
    });
    if (!read) return undefined;
    const extractor = await (this.#extractor ??= this.#libraryExtractor());
    const options = { transfer: [read.buffer], giveBack: true };
    const { hash, bytes } = await this.#pool.run(SCAN_TASKS, 'hashPhoto', read, options);
    const description =
      this.#stored(hash) ??
      (await this.#unlessLost(
        this.#pool.run(
          SCAN_TASKS,
          'describePhoto',
          { bytes, extractor },
          { runtime: runtimeFor(extractor), transfer: [bytes.buffer] },
        ),
      ));
    return description && 'facts' in description ? { hash, description } : undefined;
  }

  async relatives({ hash, description }: DescribedFile): Promise<Relative[]> {
    const shards = await (await this.#index()).shards();
    return this.#pool.run(TASKS, 'findRelatives', { library: this.#db.name, shards, hash, description });
  }

  /** The verdict on a likely copy after both files have been read. It stays unconfirmed if one can't be. */
  async confirm(staying: ContentOnDisk, going: ContentOnDisk, verdict: Verdict): Promise<Verdict> {
    const input = { first: staying, others: [{ ...going, relation: verdict.relation }] };
    const [confirmation] = (await this.#unlessLost(this.#pool.run(SCAN_TASKS, 'confirmContents', input))) ?? [];
    return confirmation ? confirmed(verdict, confirmation) : verdict;
  }

  /** A folder inside the library has been described already. */
  #stored(hash: string): Description | undefined {
    const id = this.#contents.byHash(hash)?.id;
    if (id === undefined) return undefined;
    const facts = this.#descriptions.facts(id);
    const [features, vector, thumbnail] = (['features', 'vector', 'thumbnail'] as const).map((kind) =>
      this.#descriptions.blob(kind, id),
    );
    return facts && features && vector && thumbnail && { facts, features, vector, thumbnail };
  }

  async #libraryExtractor(): Promise<ExtractorName> {
    const { modelIdentity } = await import('../vlad/describe.ts');
    const { extractor = 'wasm', model = modelIdentity() } = new SettingsStore(this.#db).method() ?? {};
    if (model !== modelIdentity()) throw new UserError('Another version described your photos. Scan them again first.');
    return extractor;
  }

  /** A decoder that crashes on one file must not end the check. */
  #unlessLost<Result>(task: Promise<Result>): Promise<Result | undefined> {
    return task.catch(async (error: unknown) => {
      if (!(error instanceof WorkerLost)) throw error;
      await selfTest(this.#pool, (await this.#extractor) ?? 'wasm');
      return undefined;
    });
  }
}
