// The fourth stage: gets every verdict that the groups will rest on, and reads the files of likely copies.
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { batches } from '../basics/batches.ts';
import { UserError } from '../basics/errors.ts';
import { formGroups } from '../grouping/form-groups.ts';
import type { Cluster, Question } from '../grouping/types.ts';
import type { Settings } from '../model/index.ts';
import type { Verdict } from '../model/verdict.ts';
import type { Clusters } from './clusters.ts';
import type { Control } from './control.ts';

/** Both calls store their verdicts. */
export interface PairWork {
  /** From what the library stores. It returns a verdict that is stored already. */
  compare(firstId: number, secondId: number): Promise<Verdict>;
  /** From the files. It returns how many of the others it got to. */
  confirm(firstId: number, otherIds: number[]): Promise<number>;
}

export type Forming = (cluster: Cluster, settings: Settings) => ReturnType<typeof formGroups>;

/** One task decodes its first file once for these. More would keep the window waiting for a worker. */
const CONFIRMATIONS_PER_CALL = 8;
/** Enough to keep the pool busy, and few enough for a cancelled run to end soon. */
const CALLS_AT_ONCE = 4 * availableParallelism();

export class Confirmer {
  readonly #clusters: Clusters;
  readonly #work: PairWork;

  constructor(clusters: Clusters, work: PairWork) {
    this.#clusters = clusters;
    this.#work = work;
  }

  /** In rounds, since an answer can change which file the others should be compared with. Each is asked once. */
  async confirm(contentIds: number[], { signal, onProgress }: Control, form: Forming = formGroups): Promise<void> {
    const asked = new Set<string>();
    let done = 0;
    for (let seeds = this.#clusters.store.withVersions(contentIds); seeds.length > 0;) {
      const questions = await this.#newQuestions(seeds, asked, form, signal);
      seeds = questions.map(({ firstId }) => firstId);
      await pLimit(CALLS_AT_ONCE).map(calls(questions), async (call) => {
        if (signal?.aborted) return;
        for (const question of call.slice(await this.#ask(call))) asked.delete(keyOf(question));
        done += call.filter((question) => asked.has(keyOf(question))).length;
        onProgress?.(done, asked.size);
      });
      signal?.throwIfAborted();
    }
  }

  async #newQuestions(seeds: number[], asked: Set<string>, form: Forming, signal?: AbortSignal): Promise<Question[]> {
    const found: Question[] = [];
    const gather = (cluster: Cluster, settings: Settings): void => {
      const fresh = form(cluster, settings).questions.filter((question) => !asked.has(keyOf(question)));
      for (const question of fresh) {
        if (question.ask !== fresh[0].ask || asked.has(keyOf(question))) continue;
        asked.add(keyOf(question));
        found.push(question);
      }
    };
    await this.#clusters.visit(seeds, gather, signal);
    return found;
  }

  /** Gives how many of the questions were dealt with. */
  async #ask(call: Question[]): Promise<number> {
    const [{ ask, firstId }] = call;
    const otherIds = call.map(({ secondId }) => secondId);
    try {
      if (ask === 'confirm') return await this.#work.confirm(firstId, otherIds);
      await this.#work.compare(firstId, otherIds[0]);
    } catch (error) {
      // A file that went bad, or a content that was forgotten meanwhile, only leaves its question open.
      if (!(error instanceof UserError) && this.#clusters.store.allExist([firstId, ...otherIds])) throw error;
    }
    return call.length;
  }
}

/** The same for a question and its reverse. */
function keyOf({ ask, firstId, secondId }: Question): string {
  return `${ask} ${Math.min(firstId, secondId)} ${Math.max(firstId, secondId)}`;
}

/** Confirmations against one file go together, which reads it once for them. */
function* calls(questions: Question[]): Generator<Question[]> {
  for (const alike of Map.groupBy(questions, ({ ask, firstId }) => `${ask} ${firstId}`).values()) {
    yield* batches(alike, alike[0].ask === 'confirm' ? CONFIRMATIONS_PER_CALL : 1);
  }
}
