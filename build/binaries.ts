// Some native modules come in a package for each system, of which npm installs only this machine's.
import { execSync } from 'node:child_process';
import lock from '../package-lock.json' with { type: 'json' };

interface Locked {
  version: string;
  dev?: boolean;
  os?: string[];
  cpu?: string[];
}

/** Adds to a folder's `node_modules` those that the app needs on these systems, such as `darwin-x64`. */
export function installBinaries(folder: string, systems: string[]): void {
  const packages = Object.entries<Locked>(lock.packages)
    .filter(([, { dev, os, cpu }]) => !dev && systems.includes(`${os}-${cpu}`))
    .map(([path, { version }]) => `${path.split('node_modules/').at(-1)}@${version}`);
  // Without --force, npm refuses another system's package.
  const options = '--no-save --force --ignore-scripts --prefer-offline --loglevel=error';
  execSync(`npm install ${options} ${packages.join(' ')}`, { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] });
}
