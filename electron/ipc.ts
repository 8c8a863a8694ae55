import { ipcMain, type IpcMainInvokeEvent } from 'electron';
import log from 'electron-log/main.js';
import { messageOf } from '../core/basics/errors.ts';
import type { Desktop, Reply } from './contract.ts';
import type { RemoteLibrary } from './library.ts';
import { HOME } from './protocol.ts';

type Methods = Record<string, (...args: unknown[]) => unknown>;

export function answerCalls(
  desktop: Desktop,
  library: Promise<RemoteLibrary>,
  addFolders: (paths: string[]) => Promise<void>,
): void {
  // Loaded while the window's own process starts, and not before it.
  const parsers = import('./arguments.ts');
  handle('call', async (...request) => {
    const { service, method, args } = (await parsers).parseCall(request[0], request[1], request[2]);
    const target = service === 'desktop' ? desktop : (await library)[service];
    return (target as unknown as Methods)[method](...args);
  });
  handle('add-dropped', async (paths) => addFolders((await parsers).parsePaths(paths)));
}

/** A failure travels as a value, because Electron would wrap a thrown one's message in words of its own. */
function handle(channel: string, answer: (...request: unknown[]) => Promise<unknown>): void {
  ipcMain.handle(channel, async ({ senderFrame }: IpcMainInvokeEvent, ...request): Promise<Reply> => {
    try {
      if (senderFrame?.url !== HOME) throw new Error('Only the Twinlens window may call.');
      return { value: await answer(...request) };
    } catch (error) {
      log.warn(error);
      return { error: messageOf(error) };
    }
  });
}
