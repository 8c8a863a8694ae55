import { UserError } from '../errors.ts';

export interface Request {
  module: string;
  name: string;
  input: unknown;
}

/** An error loses its class between threads, so a `UserError` travels as its message. */
export type Reply = { result: unknown } | { refusal: string };

export default async function perform({ module, name, input }: Request): Promise<Reply> {
  try {
    const tasks = await import(module);
    return { result: await tasks[name](input) };
  } catch (error) {
    if (error instanceof UserError) return { refusal: error.message };
    // A trap can leave a decoder's memory corrupt. Uncaught, the error fails this task and retires the worker.
    return new Promise(() =>
      setImmediate(() => {
        throw error;
      }),
    );
  }
}
