import { hashOf } from '../../core/disk/reading.ts';
import type { Shard } from '../../core/vlad/nearest.ts';
import { Pool } from '../../core/workers/pool.ts';

interface Input {
  hash?: string;
  shards?: Shard[];
  first?: { hash: string };
  others?: { hash: string; relation: string }[];
}

/** A pool that compares no two pictures twice. The sequences have few pictures, and meet them thousands of times. */
export function rememberingPool() {
  const pool = new Pool();
  const run = pool.run.bind(pool) as (...call: unknown[]) => Promise<unknown[]>;
  const answers = new Map<string, unknown[]>();
  return Object.assign(pool, {
    async run(module: unknown, name: string, input: Input & Uint8Array, options: unknown) {
      if (name === 'hashPhoto') return { hash: hashOf(input), bytes: input };
      if (name !== 'findRelatives' && name !== 'confirmContents') return run(module, name, input, options);
      const { hash, shards, first, others = [] } = input;
      const key = String([
        name,
        hash,
        shards?.map(({ ids }) => ids.length),
        first?.hash,
        others.map((one) => one.hash + one.relation),
      ]);
      const answer = answers.get(key) ?? (await run(module, name, input, options));
      // A file that could not be read this time may be readable the next.
      if (answer.filter(Boolean).length >= others.length) answers.set(key, answer);
      return structuredClone(answer);
    },
  }) as Pool;
}
