import type { ContentOnDisk } from '../matching/opened-file.ts';
import { confirmed, type Verdict } from '../model/verdict.ts';
import type { Database } from '../store/database.ts';
import { DescriptionStore } from '../store/descriptions.ts';
import { FileStore } from '../store/files.ts';
import { PairStore } from '../store/pairs.ts';
import { WorkerLost, type Pool } from '../workers/pool.ts';
import type { PairWork } from './confirm.ts';
import { SCAN_TASKS } from './self-test.ts';

/** Has the pool compare two contents, and keeps the verdict in the library. */
export class PooledPairWork implements PairWork {
  readonly #library: string;
  readonly #pool: Pool;
  readonly #pairs: PairStore;
  readonly #files: FileStore;
  readonly #descriptions: DescriptionStore;

  constructor(db: Database, pool: Pool) {
    this.#library = db.name;
    this.#pool = pool;
    this.#pairs = new PairStore(db);
    this.#files = new FileStore(db);
    this.#descriptions = new DescriptionStore(db);
  }

  async compare(firstId: number, secondId: number): Promise<Verdict> {
    const known = this.#pairs.get(firstId, secondId);
    if (known) return known;
    const verdict = await this.#pool.run(SCAN_TASKS, 'compareContents', { library: this.#library, firstId, secondId });
    this.#pairs.save([{ firstId, secondId, verdict }]);
    return verdict;
  }

  async confirm(firstId: number, otherIds: number[]): Promise<number> {
    const first = this.#onDisk(firstId);
    // Another process may have confirmed a pair, or forgotten a content, in the meantime.
    const open = otherIds.flatMap((secondId, place) => {
      const [verdict, content] = [this.#pairs.get(firstId, secondId), this.#onDisk(secondId)];
      return verdict && !verdict.confirmed && content ? [{ secondId, place, verdict, content }] : [];
    });
    if (!first || open.length === 0) return otherIds.length;
    const others = open.map(({ content, verdict }) => ({ ...content, relation: verdict.relation }));
    // A decoder that crashes on a file leaves its copies unconfirmed, and so unmarked.
    const confirmations = await this.#pool
      .run(SCAN_TASKS, 'confirmContents', { first, others })
      .catch((error: unknown) => {
        if (error instanceof WorkerLost) return others.map(() => undefined);
        throw error;
      });
    this.#pairs.save(
      confirmations.flatMap((confirmation, index) => {
        const { secondId, verdict } = open[index];
        return confirmation ? [{ firstId, secondId, verdict: confirmed(verdict, confirmation) }] : [];
      }),
    );
    return open[confirmations.length]?.place ?? otherIds.length;
  }

  #onDisk(contentId: number): ContentOnDisk | undefined {
    const [hash, facts] = [this.#descriptions.hash(contentId), this.#descriptions.facts(contentId)];
    return hash && facts ? { hash, facts, paths: this.#files.pathsOf(contentId) } : undefined;
  }
}
