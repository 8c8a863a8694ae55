import { app, dialog, type BrowserWindow, type OpenDialogOptions } from 'electron';
import { homedir } from 'node:os';
import { dirname } from 'node:path';

let lastPlace: string | undefined;

/** Opens where the user last chose a folder, and at first in Pictures. Electron would open in Downloads every time. */
export async function askForFolders(window: BrowserWindow, options: OpenDialogOptions): Promise<string[]> {
  const defaultPath = options.defaultPath || (lastPlace ?? picturesFolder());
  const { filePaths } = await dialog.showOpenDialog(window, { ...options, defaultPath });
  if (filePaths.length > 0) lastPlace = dirname(filePaths[0]);
  return filePaths;
}

function picturesFolder(): string {
  try {
    return app.getPath('pictures');
  } catch {
    // Windows has none while the drive that it was moved to is away.
    return homedir();
  }
}
