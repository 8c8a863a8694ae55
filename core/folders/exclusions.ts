import { basename, dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import picomatch from 'picomatch';
import { isInside } from '../disk/paths.ts';
import type { Database } from '../store/database.ts';
import { ownFiles } from '../store/locks.ts';
import { SettingsStore } from '../store/settings.ts';
import { isNotPhotos } from './not-photos.ts';
import { isSystemFolder } from './system-folders.ts';

/** What a scan leaves out: what is never the user's photos, and the paths and patterns given. */
export class Exclusions {
  readonly #paths: string[];
  readonly #patterns: ((path: string) => boolean)[];

  /** The user's, and the library's own files: closing any handle on those would release SQLite's locks. */
  static of(db: Database): Exclusions {
    return new Exclusions([...new SettingsStore(db).get().exclusions, ...ownFiles(db)]);
  }

  constructor(exclusions: string[]) {
    this.#paths = exclusions.filter((exclusion) => isAbsolute(exclusion));
    this.#patterns = exclusions.filter((exclusion) => !isAbsolute(exclusion)).map(matcherOf);
  }

  /** Of a path whose directory is not excluded. Patterns see only the part below the added folder. */
  hasEntry(path: string, root: string): boolean {
    if (this.#paths.some((excluded) => isInside(path, excluded))) return true;
    if (path === root) return false;
    if (isNotPhotos(basename(path)) || isSystemFolder(path, root)) return true;
    return this.#patterns.some((matches) => matches(slashed(relative(root, path))));
  }

  /** Of any path inside the added folder. */
  has(path: string, root: string): boolean {
    const place = resolve(path); // a skipped folder's path ends in a separator
    return isInside(place, root) && (this.hasEntry(place, root) || (place !== root && this.has(dirname(place), root)));
  }
}

function slashed(path: string): string {
  return path.normalize().toLowerCase().replaceAll(sep, '/');
}

/** `Photos (old)` and `[2020]` are names as well as patterns, so both readings count. */
function matcherOf(exclusion: string): (path: string) => boolean {
  const pattern = slashed(exclusion).replace(/\/+$/, '');
  const matches = picomatch(`**/${pattern}`, { dot: true, noextglob: true });
  return (path) => `/${path}`.endsWith(`/${pattern}`) || matches(path);
}
