import { BrowserWindow, nativeTheme, session } from 'electron';
import log from 'electron-log/main.js';
import { join } from 'node:path';
import type { Progress } from './contract.ts';
import { showTextMenu } from './menu.ts';
import { lastPlacement, savePlacement } from './placement.ts';
import { HOME } from './protocol.ts';

export function openWindow(): BrowserWindow {
  const { isMaximized, ...bounds } = lastPlacement();
  const window = new BrowserWindow({
    ...bounds,
    minWidth: 960,
    minHeight: 620,
    title: 'Twinlens',
    icon: join(import.meta.dirname, '../renderer/icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1b1d' : '#ffffff',
    webPreferences: {
      preload: join(import.meta.dirname, 'preload.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      // The spelling checker would download its dictionaries.
      spellcheck: false,
    },
  });
  if (isMaximized) window.maximize();
  window.on('close', () => savePlacement(window));
  confine(window);
  window.webContents.on('context-menu', (_, { isEditable }) => isEditable && showTextMenu(window));
  window.webContents.on('console-message', ({ level, message }) => level === 'error' && log.error('Window:', message));
  window.webContents.on('render-process-gone', (_, { reason }) => {
    log.error('The window has gone:', reason);
    if (reason === 'crashed' || reason === 'oom') window.reload();
  });
  void window.loadURL(HOME);
  return window;
}

/** No navigation, no other window, no permission, no network and no file. */
function confine({ webContents }: BrowserWindow): void {
  webContents.on('will-navigate', (event) => event.preventDefault());
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  const { defaultSession } = session;
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.setPermissionCheckHandler(() => false);
  defaultSession.setPermissionRequestHandler((_, __, grant) => grant(false));
  const urls = ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*', 'file:///*'];
  defaultSession.webRequest.onBeforeRequest({ urls }, (_, answer) => answer({ cancel: true }));
}

/** Over 1, the bar only shows that there is work. Linux's docks have no such bar, and would show a full one. */
const UNKNOWN_PROGRESS = process.platform === 'linux' ? 0 : 2;

export function showOnTaskbar(window: BrowserWindow, { phase, done, total, paused }: Progress): void {
  if (phase === 'idle') window.setProgressBar(-1);
  else if (phase === 'listing' || total === 0) window.setProgressBar(UNKNOWN_PROGRESS, { mode: 'indeterminate' });
  else window.setProgressBar(done / total, { mode: paused ? 'paused' : 'normal' });
}
