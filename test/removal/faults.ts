// Stands between removal and the disk, to fail, to die, or to let something happen at the worst moment.
import fs from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';

const WRITES = ['mkdir', 'rename', 'link', 'unlink', 'writeFile', 'open', 'copyFile', 'utimes', 'rm', 'rmdir'];
const READS = ['lstat', 'stat', 'readdir', 'realpath', 'access'];

export interface Call {
  name: string;
  paths: string[];
  writes: boolean;
}

/** Runs before a call to `node:fs/promises`, and fails it by throwing. */
export type Hook = (call: Call) => void;

export async function withHooks<Result>(hooks: Hook[], action: () => Promise<Result>) {
  const calls = fs as unknown as Record<string, (...args: unknown[]) => Promise<unknown>>;
  const originals = { ...calls };
  for (const name of [...WRITES, ...READS]) {
    calls[name] = async (...args) => {
      const paths = args.slice(0, name === 'rename' || name === 'link' ? 2 : 1).map(String);
      for (const hook of hooks) hook({ name, paths, writes: WRITES.includes(name) });
      return originals[name](...args);
    };
  }
  try {
    return await action();
  } finally {
    for (const name of [...WRITES, ...READS]) calls[name] = originals[name];
  }
}

export function systemError(code: string) {
  const errno = [...getSystemErrorMap()].find(([, [name]]) => name === code)?.[0];
  return Object.assign(new Error(code), { code, errno });
}

/** Makes a folder behave as a drive of its own. */
export function otherDrive(folder: string): Hook {
  return ({ paths }) => {
    if (paths.length === 2 && paths[0].startsWith(folder) !== paths[1].startsWith(folder)) throw systemError('EXDEV');
  };
}

/** As on exFAT and many network shares. */
export const noHardLinks: Hook = ({ name }) => {
  if (name === 'link') throw systemError('EPERM');
};

/** Does something just before the first call that matches. */
export function before(matches: (call: Call) => boolean, action: (call: Call) => void): Hook {
  let done = false;
  return (call) => {
    if (done || !matches(call)) return;
    done = true;
    action(call);
  };
}

export const FAULTS = ['permission', 'full disk', 'crash'] as const;

/**
 * Strikes at the given write. A permission error fails that call, a full disk every later one that needs space,
 * and after a crash nothing reaches the disk at all.
 */
export function fault(kind: (typeof FAULTS)[number] | 'kill', at: number) {
  let writes = 0;
  const hook: Hook = (call) => {
    if (call.writes) writes++;
    if (writes <= at) return;
    if (kind === 'kill') process.kill(process.pid, 'SIGKILL');
    if (kind === 'crash') throw systemError('EIO');
    if (kind === 'permission' && call.writes && writes === at + 1) throw systemError('EACCES');
    if (kind === 'full disk' && call.writes && !/^(unlink|rm)/.test(call.name)) throw systemError('ENOSPC');
  };
  return Object.assign(hook, { struck: () => writes > at });
}
