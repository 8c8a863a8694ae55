// Starts the built app in real Electron, and stands in for the user at its native dialogs and menus.
import { join } from 'node:path';
import { _electron, type Locator, type Page } from 'playwright-core';
import { provideElectron, sandboxArguments } from '../../build/provide-electron.ts';

const ROOT = join(import.meta.dirname, '../..');
const PATIENCE_MS = 90_000;

/** How to start an app that keeps everything, its trash included, inside `home`. */
export function commandLine(home: string, library = join(home, 'library.db')) {
  return {
    executablePath: provideElectron().executable,
    args: [...sandboxArguments(), ROOT, `--library=${library}`, `--user-data-dir=${join(home, 'app')}`],
    env: { ...process.env, HOME: home, XDG_DATA_HOME: join(home, 'share') },
  };
}

/** What a user can do in the window itself. */
export function drive(page: Page) {
  page.setDefaultTimeout(PATIENCE_MS);
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));

  return {
    page,
    /** Uncaught errors of the window. */
    errors,
    button: (name: string | RegExp) => page.getByRole('button', { name, exact: true }),
    goTo: (view: string) =>
      page
        .getByRole('navigation')
        .getByRole('button', { name: new RegExp(`^${view}`) })
        .click(),

    /** Drags a file or folder in from outside the window. */
    async drop(path: string) {
      const session = await page.context().newCDPSession(page);
      const data = { items: [], files: [path], dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
        await session.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
      }
      await session.detach();
    },
  };
}

export async function launch(home: string, library?: string) {
  const electron = await _electron.launch({ ...commandLine(home, library), colorScheme: null, timeout: PATIENCE_MS });
  const page = await electron.firstWindow({ timeout: PATIENCE_MS });

  return {
    electron,
    ...drive(page),

    /** The next native dialog answers with this path. */
    answerDialog: (path: string) =>
      electron.evaluate(({ dialog }, path) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] });
        dialog.showSaveDialog = async () => ({ canceled: false, filePath: path });
      }, path),

    async chooseFromMenu(opener: Locator, label: string) {
      await electron.evaluate(({ Menu }, label) => {
        Menu.prototype.popup = function () {
          this.items.find((item) => item.label === label)?.click();
        };
      }, label);
      await opener.click();
    },

    /** The page gets this size whatever the screen's, so a test or a screenshot can ask for more than fits. */
    async resize(width: number, height: number) {
      await page.setViewportSize({ width, height });
    },

    async setTheme(theme: 'light' | 'dark') {
      await electron.evaluate(({ nativeTheme }, theme) => void (nativeTheme.themeSource = theme), theme);
      await page.waitForFunction((theme) => matchMedia(`(prefers-color-scheme: ${theme})`).matches, theme);
    },
  };
}

export type App = Awaited<ReturnType<typeof launch>>;
