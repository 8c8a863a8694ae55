// The app. `--library=FILE` opens another library, and `--user-data-dir=DIR` keeps the window's state and log elsewhere.
import { app, dialog, Menu, type BrowserWindow } from 'electron';
import log from 'electron-log/main.js';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../core/basics/errors.ts';
import { healingWords, type Healing } from '../core/model/reasons/healing.ts';
import type { AppEvent } from './contract.ts';
import { createDesktop, revealLog } from './desktop.ts';
import { answerCalls } from './ipc.ts';
import { startLibrary } from './library.ts';
import { setApplicationMenu } from './menu.ts';
import { registerScheme, serve } from './protocol.ts';
import { restoreTheme } from './theme.ts';
import { openWindow, showOnTaskbar } from './window.ts';

/** What the library already knows gets on screen before it starts to look for changes. */
const WATCH_DELAY_MS = 1500;
/** Every write is journalled, so a library that is slow to close can safely be left. */
const CLOSE_LIMIT_MS = 10_000;

let window: BrowserWindow | undefined;
let healing: Healing | undefined;

function send(event: AppEvent): void {
  if (event.type === 'error') log.error(event.message);
  if (event.type === 'scanned') log.info('Up to date:', JSON.stringify(event.summary));
  if (event.type === 'healed') noteHealing(event.healing);
  if (!window || window.isDestroyed()) return;
  if (event.type === 'progress') showOnTaskbar(window, event.progress);
  window.webContents.send('event', event);
}

function noteHealing(done: Healing): void {
  healing = done;
  log.warn(healingWords(done));
  // Photos have new ids, so nothing that the window remembers is right.
  window?.webContents.reloadIgnoringCache();
}

function report(error: unknown): void {
  send({ type: 'error', message: messageOf(error) });
}

function crash(error: Error): void {
  log.error(error);
  dialog.showErrorBox('Twinlens has to close', `${error.message}\n\nLog: ${log.transports.file.getFile().path}`);
  app.exit(1);
}

async function run(): Promise<void> {
  log.errorHandler.startCatching({ showDialog: false });
  log.transports.console.level = 'warn';
  log.info(`Twinlens ${app.getVersion()} on Electron ${process.versions.electron}`);

  const file = app.commandLine.getSwitchValue('library');
  const library = startLibrary({ file: file ? resolve(file) : undefined, onEvent: send, onCrash: crash });
  // The window shows why a library could not be opened, as the answer to its first call.
  const opened = library.catch((error) => log.error(error));

  async function addFolders(paths: string[]): Promise<void> {
    const { folders, scanner } = await library;
    await folders.add(paths);
    send({ type: 'changed' });
    scanner.scan().catch(report);
  }

  app.on('second-instance', () => {
    if (window?.isMinimized()) window.restore();
    window?.focus();
  });
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    const closed = opened.then((remote) => remote?.close()).catch(log.error);
    void Promise.race([closed, sleep(CLOSE_LIMIT_MS)]).then(() => app.exit());
  });

  // The installer's id, so that Windows joins the window to its pinned shortcut.
  if (process.platform === 'win32') app.setAppUserModelId('app.twinlens.desktop');
  registerScheme();
  Menu.setApplicationMenu(null); // Spares building the default one.
  await app.whenReady();

  restoreTheme();
  serve(library);
  setApplicationMenu((command) => send({ type: 'command', command }), revealLog);
  window = openWindow();
  answerCalls(
    createDesktop(window, library, addFolders, () => healing),
    library,
    addFolders,
  );

  await sleep(WATCH_DELAY_MS);
  const remote = await opened;
  await remote?.removal.recover().catch(report);
  await remote?.scanner.watch().catch(report);
}

if (app.requestSingleInstanceLock()) run().catch(crash);
else app.quit();
