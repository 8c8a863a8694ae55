import { app, nativeTheme } from 'electron';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Theme } from './contract.ts';

const file = (): string => join(app.getPath('userData'), 'theme');

/** Before the window opens, so that it never flashes in the wrong colours. */
export function restoreTheme(): void {
  const saved = existsSync(file()) && readFileSync(file(), 'utf8');
  if (saved === 'light' || saved === 'dark') nativeTheme.themeSource = saved;
}

export function setTheme(theme: Theme): void {
  nativeTheme.themeSource = theme;
  writeFileSync(file(), theme);
}
