import { Tinypool, type Transferable } from 'tinypool';
import { UserError } from '../basics/errors.ts';

export interface Request {
  module: string;
  name: string;
  input: unknown;
  borrowed?: ArrayBuffer[];
}

/** An error loses its class between threads, so a `UserError` travels as its message. */
export type Reply = { result: unknown } | { refusal: string };

export default async function perform({ module, name, input, borrowed }: Request): Promise<unknown> {
  try {
    const tasks = await import(module);
    const reply: Reply = { result: await tasks[name](input) };
    if (!borrowed) return reply;
    const moved: unknown = { [Tinypool.valueSymbol]: reply, [Tinypool.transferableSymbol]: borrowed };
    return Tinypool.move(moved as Transferable);
  } catch (error) {
    if (error instanceof UserError) return { refusal: error.message } satisfies Reply;
    // A trap can leave a decoder's memory corrupt. Uncaught, the error fails this task and retires the worker.
    return new Promise(() =>
      setImmediate(() => {
        throw error;
      }),
    );
  }
}
