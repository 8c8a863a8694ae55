// The calls that need the desktop: dialogs, menus and the file manager.
import { app, dialog, nativeTheme, shell, type BrowserWindow } from 'electron';
import log from 'electron-log/main.js';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../core/basics/errors.ts';
import { looksLikePicture } from '../core/imaging/formats.ts';
import { isVideoName } from '../core/model/video.ts';
import { archiveCalls } from './archive.ts';
import { COMMANDS } from './commands.ts';
import type { Desktop, Healing } from './contract.ts';
import { askForFolders } from './folder-dialog.ts';
import type { RemoteLibrary } from './library.ts';
import { showMenu } from './menu.ts';
import { setTheme } from './theme.ts';

const WRITE_FAILURES: Record<string, string> = {
  ENOENT: 'its folder is not there',
  ENOTDIR: 'its folder is not there',
  EISDIR: 'a folder has that name',
  EACCES: 'you may not write there',
  EPERM: 'you may not write there',
  EBUSY: 'another program has it open',
  EROFS: 'its drive is read-only',
  ENOSPC: 'its drive is full',
  ENAMETOOLONG: 'the name is too long',
};

export function revealLog(): void {
  shell.showItemInFolder(log.transports.file.getFile().path);
}

export function createDesktop(
  window: BrowserWindow,
  library: Promise<RemoteLibrary>,
  addFolders: (paths: string[]) => Promise<void>,
  healing: () => Healing | undefined,
): Desktop {
  const picked = new Set<string>();

  async function pathOf(photoId: number): Promise<string> {
    const checked = await (await library).archive.pathOf(photoId);
    if (checked) return checked;
    const photo = await (await library).photos.get(photoId);
    if (!photo) throw new UserError('This photo is no longer in the library.');
    if (photo.offline) throw new UserError('This photo is on a drive that is not connected.');
    return photo.path;
  }

  return {
    ...archiveCalls(library, picked),

    async overview() {
      const remote = await library;
      const [folders, counts, totals, lastDecision, cleanups, imports, lastCheck, progress] = await Promise.all([
        remote.folders.list(),
        remote.counts(),
        remote.groups.totals(),
        remote.decisions.lastStep(),
        remote.removal.history(),
        remote.archive.imports(),
        remote.archive.lastCheck(),
        remote.scanner.progress(),
      ]);
      return { folders, counts, totals, lastDecision, cleanups, imports, lastCheck, progress, healing: healing() };
    },

    shortcuts: () => COMMANDS,
    theme: () => nativeTheme.themeSource,
    setTheme,
    revealLog,
    showMenu: (entries, at) => showMenu(window, entries, at),

    async addFolders() {
      const filePaths = await askForFolders(window, {
        title: 'Add folders',
        buttonLabel: 'Add',
        properties: ['openDirectory', 'multiSelections'],
      });
      if (filePaths.length) await addFolders(filePaths);
    },

    async pickFolder(title, defaultPath) {
      const filePaths = await askForFolders(window, {
        title,
        defaultPath,
        properties: ['openDirectory', 'createDirectory'],
      });
      for (const path of filePaths) picked.add(path);
      return filePaths[0] ?? null;
    },

    async openPhoto(photoId) {
      const path = await pathOf(photoId);
      // The system goes by the extension, and would run a picture that is named like a program.
      if (!looksLikePicture(path) && !isVideoName(path)) return shell.showItemInFolder(path);
      const failure = await shell.openPath(path);
      if (failure) throw new UserError(`The photo could not be opened: ${failure}`);
    },

    async revealPhoto(photoId) {
      shell.showItemInFolder(await pathOf(photoId));
    },

    async revealSkipped(path) {
      const { items } = await (await library).photos.skipped();
      if (!items.some((file) => file.path === path)) throw new UserError('This file is no longer among the skipped.');
      shell.showItemInFolder(path);
    },

    async revealFolder(path) {
      const folders = await (await library).folders.list();
      if (!folders.some((folder) => folder.path === path)) throw new UserError(`${path} is not one of your folders.`);
      shell.showItemInFolder(path);
    },

    async exportGroups(format, filter) {
      const { filePath } = await dialog.showSaveDialog(window, {
        defaultPath: join(app.getPath('documents'), `Twinlens groups.${format}`),
        filters: [{ name: format.toUpperCase(), extensions: [format] }],
        properties: ['showOverwriteConfirmation', 'createDirectory'],
      });
      if (!filePath) return null;
      await writeFile(filePath, await (await library).groups.export(format, filter)).catch((error) => {
        const cause = WRITE_FAILURES[error.code] ?? error.message;
        throw new UserError(`The groups could not be saved as ${filePath}: ${cause}.`, { cause: error });
      });
      return filePath;
    },
  };
}
