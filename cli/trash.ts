import { existsSync } from 'node:fs';
import { win32 } from 'node:path';

/** Sends a file or folder to the system's trash. Fails where its drive has none. */
export async function trash(path: string): Promise<void> {
  if (process.platform === 'win32' && !hasRecycleBin(path)) throw new Error('Its drive has no Recycle Bin');
  await (await import('trash')).default(path, { glob: false });
}

/** Without one, as on shares and memory cards, the package deletes for good (sindresorhus/trash#107). */
function hasRecycleBin(path: string): boolean {
  const { root } = win32.parse(path);
  return !root.startsWith('\\\\') && existsSync(`${root}$RECYCLE.BIN`);
}
