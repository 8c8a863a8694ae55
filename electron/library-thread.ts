// The thread that the library lives in, so that SQLite's blocking calls never hold up the main process.
import { expose, proxy } from 'comlink';
import { workerData } from 'node:worker_threads';
import { defaultLibraryFile, openLibrary, type Library, type LibraryOptions } from '../core/library.ts';

async function open(
  file: string | undefined,
  trash: LibraryOptions['trash'],
  onEvent: NonNullable<LibraryOptions['onEvent']>,
): Promise<Library> {
  return proxy(
    await openLibrary({
      file: file ?? defaultLibraryFile(),
      // Wrapped, because a remote function takes `call` and `bind` for remote properties.
      trash: (path) => trash(path),
      onEvent: (event) => void onEvent(event),
    }),
  );
}

export type Open = typeof open;

expose(open, workerData.port);
