import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { native } from '../../core/disk/native.ts';
import { onDisk } from '../../core/disk/paths.ts';

const set = native(
  null,
  'int setxattr(void *path, str name, void *value, size_t size, uint32_t position, int options)',
);

/** Gives a file an extended attribute, as a file manager would. Says whether its drive took it. */
export function setAttribute(path: string, name: string, text: string) {
  const value = Buffer.from(text, 'latin1');
  return set(Buffer.concat([Buffer.from(onDisk(path)), Buffer.of(0)]), `user.${name}`, value, value.length, 0, 0) === 0;
}

export function hasAttributes(folder = tmpdir()) {
  if (process.platform === 'win32') return false;
  const probe = mkdtempSync(join(folder, 'twinlens-'));
  const has = setAttribute(probe, 'probe', 'yes');
  rmSync(probe, { recursive: true });
  return has;
}
