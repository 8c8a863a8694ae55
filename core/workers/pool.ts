import { availableParallelism } from 'node:os';
import { extname } from 'node:path';
import pLimit from 'p-limit';
import type { Tinypool } from 'tinypool';
import { UserError } from '../basics/errors.ts';
import type { Reply, Request } from './worker.ts';

/** A module whose exports the pool can run. A task takes one value and returns one, and both can cross a thread. */
export interface TaskModule<Tasks> {
  url: string;
  /** Never set: it carries the type. */
  tasks?: Tasks;
}

type Task = (input: never) => unknown;

export type Runtime = 'worker_threads' | 'child_process';

export interface RunOptions {
  /** Buffers to hand over without a copy. The caller can no longer use them. */
  transfer?: ArrayBuffer[];
  /** For a thread: the transferred buffers are part of the result, and come back without a copy too. */
  giveBack?: boolean;
  /** A child process, for native code that is not safe in threads. */
  runtime?: Runtime;
}

/** The task's worker crashed or hung, and another has taken its place. */
export class WorkerLost extends Error {
  override name = 'WorkerLost';
}

/** Each worker has its own decoders, and more of them would cost more memory than a disk can repay. */
const MAX_WORKERS = 8;
/** In milliseconds. A task that runs for longer counts as hung. */
const TASK_TIMEOUT = 120_000;
const IDLE_TIMEOUT = 120_000;

/** The module of this name beside the one at `neighbourUrl`: TypeScript in a checkout, and JavaScript once built. */
export function moduleBeside<Tasks>(neighbourUrl: string, name: string): TaskModule<Tasks> {
  return { url: new URL(`./${name}${extname(neighbourUrl)}`, neighbourUrl).href };
}

/** Runs tasks in the order asked, so a caller with much to do keeps only a few of them waiting. */
export class Pool {
  /** Tasks wait here and not in Tinypool, so that a timeout counts only the time that one has run. */
  readonly #gate = pLimit(1);
  readonly #workers: Partial<Record<Runtime, Promise<Tinypool>>> = {};
  #closed = false;

  constructor() {
    this.useShare(1);
  }

  /** How many tasks run at once. */
  get size(): number {
    return this.#gate.concurrency;
  }

  useShare(shareOfCores: number): void {
    this.#gate.concurrency = Math.max(1, Math.round(Math.min(availableParallelism(), MAX_WORKERS) * shareOfCores));
  }

  /** Rejects with the task's own `UserError`, or with `WorkerLost`. */
  async run<Name extends string, Tasks extends Record<Name, Task>>(
    module: TaskModule<Tasks>,
    name: Name,
    input: Parameters<Tasks[Name]>[0],
    { transfer, giveBack, runtime = 'worker_threads' }: RunOptions = {},
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const request = { module: module.url, name, input, borrowed: giveBack ? transfer : undefined };
    const reply = await this.#gate(() => this.#send(request, runtime, transfer));
    if ('refusal' in reply) throw new UserError(reply.refusal);
    return reply.result as Awaited<ReturnType<Tasks[Name]>>;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all(Object.values(this.#workers).map(async (workers) => (await workers).destroy()));
  }

  async #send(request: Request, runtime: Runtime, transferList?: ArrayBuffer[]): Promise<Reply> {
    const workers = this.#closed ? undefined : await (this.#workers[runtime] ??= start(runtime));
    // A destroyed Tinypool would start a worker for the task, and nothing would end that one.
    if (!workers || this.#closed) throw closed();
    const signal = AbortSignal.timeout(TASK_TIMEOUT);
    return workers.run(request, { signal, transferList }).catch((cause: Error) => {
      if (this.#closed) throw closed();
      throw new WorkerLost(signal.aborted ? `no answer in ${TASK_TIMEOUT / 1000} s` : cause.message, { cause });
    });
  }
}

function closed(): UserError {
  return new UserError('The library is closed.');
}

async function start(runtime: Runtime): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool');
  const workers = new Tinypool({
    filename: moduleBeside(import.meta.url, 'worker').url,
    runtime,
    env: process.env as Record<string, string>,
    serialization: 'advanced',
    minThreads: 0,
    maxThreads: Math.min(availableParallelism(), MAX_WORKERS),
    idleTimeout: IDLE_TIMEOUT,
    // With more room for young objects than is left for old ones, V8 starts one full collection after another.
    resourceLimits: { maxYoungGenerationSizeMb: 24 },
    useAtomics: false, // it would stop a worker's event loop between tasks, which the decoders' threads need
  });
  // A worker that dies between tasks costs nothing: the next task starts another.
  return workers.on('error', () => {});
}
