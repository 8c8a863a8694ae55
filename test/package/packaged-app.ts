// Starts the packaged app: the one that TWINLENS_APP names, such as an installed one, or else the one in release/.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { commandLine, drive } from '../e2e/app.ts';

const ROOT = resolve(import.meta.dirname, '../..');
const UNPACKED: Record<string, string> = {
  linux: 'linux@-unpacked/twinlens-desktop',
  win32: 'win@-unpacked/Twinlens.exe',
  darwin: 'mac@/Twinlens.app/Contents/MacOS/Twinlens',
};

export function executable() {
  const unpacked = UNPACKED[process.platform].replace('@', process.arch === 'x64' ? '' : `-${process.arch}`);
  const file = process.env.TWINLENS_APP ?? join(ROOT, 'release', unpacked);
  if (!existsSync(file)) throw new Error(`There is no app at ${file}. Run \`npm run dist -- dir\` first.`);
  return realpathSync(file);
}

export const resources = () => join(executable(), process.platform === 'darwin' ? '../../Resources' : '../resources');

/** The fuses turn off Node's inspector, which Playwright's Electron driver needs, so this drives the window alone. */
export async function launchPackaged(home: string) {
  const { args, env } = commandLine(home);
  const switches = [...args.filter((argument) => argument.startsWith('--')), '--remote-debugging-port=0'];
  const child = spawn(executable(), switches, { cwd: home, env, stdio: ['ignore', 'ignore', 'pipe'] });
  const ended = once(child, 'exit');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });

  const address = await new Promise<string>((found, failed) => {
    const said: string[] = [];
    createInterface(child.stderr).on('line', (line) => {
      said.push(line);
      if (line.startsWith('DevTools listening on ')) found(line.split(' ')[3]);
    });
    child.on('close', () => failed(new Error(`The app did not start:\n${said.join('\n')}`)));
  });
  const [context] = (await chromium.connectOverCDP(address)).contexts();
  const page = context.pages()[0] ?? (await context.waitForEvent('page', { timeout: 0 }));
  const app = drive(page);
  await app.button('Choose folders…').waitFor();

  /** Closes the window, and returns the app's exit status. */
  async function close() {
    await page.close();
    return (await ended)[0];
  }
  return { ...app, close };
}
