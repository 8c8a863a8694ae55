// The thread that the library lives in, so that SQLite's blocking calls never hold up the main process.
import { expose, proxy, transferHandlers, type TransferHandler } from 'comlink';
import { workerData } from 'node:worker_threads';
import { messageOf } from '../core/basics/errors.ts';
import { defaultLibraryFile, isCorruption, openLibrary, type Library, type LibraryOptions } from '../core/library.ts';

async function open(
  file: string | undefined,
  trash: LibraryOptions['trash'],
  onEvent: NonNullable<LibraryOptions['onEvent']>,
): Promise<Library> {
  const options: LibraryOptions = {
    file: file ?? defaultLibraryFile(),
    // Wrapped, because a remote function takes `call` and `bind` for remote properties.
    trash: (path) => trash(path),
    onEvent: (event) => void (event.type === 'damaged' ? heal() : onEvent(event)),
    onHealed: (healing) => void onEvent({ type: 'healed', healing }),
  };
  const library = await openLibrary(options);
  let isHealing = false;

  /** Once in a run. The main process keeps its handle, behind which the parts are replaced. */
  async function heal(): Promise<void> {
    if (isHealing) return;
    isHealing = true;
    try {
      await library.close();
      Object.assign(library, await openLibrary({ ...options, verify: true }));
      await library.scanner.watch();
    } catch (error) {
      onEvent({ type: 'error', message: messageOf(error) });
    }
  }

  onFailure((error) => isCorruption(error) && heal());
  return proxy(library);
}

/** Sees the error of every call, on its way to the caller. */
function onFailure(listener: (error: unknown) => unknown): void {
  const handler = transferHandlers.get('throw') as TransferHandler<{ value: unknown }, unknown>;
  const serialize: typeof handler.serialize = (thrown) => {
    listener(thrown.value);
    return handler.serialize(thrown);
  };
  transferHandlers.set('throw', { ...handler, serialize });
}

export type Open = typeof open;

expose(open, workerData.port);
