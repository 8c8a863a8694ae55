import { proxy, wrap, type Endpoint } from 'comlink';
import { shell } from 'electron';
import { MessageChannel, Worker } from 'node:worker_threads';
import type { Library, LibraryEvent } from '../core/library.ts';
import type { Open } from './library-thread.ts';

type Remote<Target> = {
  [Key in keyof Target]: Target[Key] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : Remote<Target[Key]>;
};

export type RemoteLibrary = Remote<Library>;

interface Options {
  /** By default the library that the command line uses too. */
  file?: string;
  onEvent(event: LibraryEvent): void;
  /** The thread has died, and no call will be answered. */
  onCrash(error: Error): void;
}

/** Opens the library in a thread of its own. */
export async function startLibrary({ file, onEvent, onCrash }: Options): Promise<RemoteLibrary> {
  const { port1, port2: port } = new MessageChannel();
  const script = new URL('./library-thread.js', import.meta.url);
  new Worker(script, { workerData: { port }, transferList: [port] }).on('error', onCrash);
  const open = wrap<Open>(port1 as unknown as Endpoint);
  const trash = (path: string): Promise<void> => shell.trashItem(path);
  return (await open(file, proxy(trash), proxy(onEvent))) as unknown as RemoteLibrary;
}
