import { reversed, type Pair, type Verdict } from '../model/verdict.ts';
import type { Database } from './database.ts';

export class PairStore {
  readonly #db: Database;
  readonly #get;
  readonly #put;

  constructor(db: Database) {
    this.#db = db;
    this.#get = db
      .prepare<[number, number], string>('SELECT verdict FROM pairs WHERE first_id = ? AND second_id = ?')
      .pluck();
    // Another process may have removed a content, or confirmed the pair, in the meantime.
    this.#put = db.prepare(
      `INSERT INTO pairs (first_id, second_id, verdict)
       SELECT first.id, second.id, @verdict FROM contents first, contents second WHERE first.id = @firstId AND second.id = @secondId
       ON CONFLICT DO UPDATE SET verdict = excluded.verdict WHERE excluded.verdict ->> 'confirmed' AND NOT verdict ->> 'confirmed'`,
    );
  }

  get(firstId: number, secondId: number): Verdict | undefined {
    const json = this.#get.get(Math.min(firstId, secondId), Math.max(firstId, secondId));
    const verdict = json === undefined ? undefined : (JSON.parse(json) as Verdict);
    return verdict && firstId > secondId ? reversed(verdict) : verdict;
  }

  /** Stores the pairs, and with them that these contents have been matched. */
  save(pairs: Pair[], matchedIds: number[] = []): void {
    this.#db
      .transaction(() => {
        for (const { firstId, secondId, verdict } of pairs) {
          const row =
            firstId < secondId
              ? { firstId, secondId, verdict }
              : { firstId: secondId, secondId: firstId, verdict: reversed(verdict) };
          this.#put.run({ ...row, verdict: JSON.stringify(row.verdict, withoutNoise) });
        }
        this.#db
          .prepare('UPDATE contents SET matched = 1 WHERE id IN (SELECT value FROM json_each(?))')
          .run(JSON.stringify(matchedIds));
      })
      .immediate();
  }

  unmatched(): number[] {
    return this.#db.prepare<[], number>('SELECT id FROM contents WHERE NOT matched ORDER BY id').pluck().all();
  }
}

function withoutNoise(_key: string, value: unknown): unknown {
  return typeof value === 'number' ? Number(value.toFixed(6)) : value;
}
