import { basename, dirname, join, parse } from 'node:path';
import { LRUCache } from 'lru-cache';
import { readAttributes } from '../disk/attributes.ts';
import { namesIn } from '../disk/lookup.ts';
import { companionOwners, companionsByOwner, nestedSidecars } from '../folders/companion-names.ts';
import { readCompanion } from '../folders/companions.ts';
import type { StoredFile } from '../grouping/types.ts';
import { looksLikePicture } from '../imaging/formats.ts';

interface Directory {
  companions: Map<string, string[]>;
  byStem: Map<string, string[]>;
}

const DIRECTORIES_KEPT = 1000;

/** Reads from the disk what lies around a file, and fails with the system's error where it can't. */
export class Surroundings {
  readonly #directories = new LRUCache<string, Promise<Directory>>({ max: DIRECTORIES_KEPT });

  /** Their paths. */
  async companionsOf(path: string): Promise<string[]> {
    const { companions } = await this.#directory(dirname(path));
    return (companions.get(basename(path)) ?? []).map((name) => join(dirname(path), name));
  }

  /** What a scan would record of them. */
  async of(path: string): Promise<Pick<StoredFile, 'besideRaw' | 'companions' | 'attributes'>> {
    const { companions, byStem } = await this.#directory(dirname(path));
    const namesakes = byStem.get(parse(path).name) ?? [];
    return {
      besideRaw: namesakes.some((name) => name !== basename(path) && looksLikePicture(name)),
      attributes: readAttributes(path),
      companions: (companions.get(basename(path)) ?? []).map((name) => readCompanion(dirname(path), name)),
    };
  }

  #directory(path: string): Promise<Directory> {
    const directory = this.#directories.get(path) ?? readDirectory(path);
    this.#directories.set(path, directory);
    return directory;
  }
}

async function readDirectory(path: string): Promise<Directory> {
  const names = await namesIn(path);
  return {
    companions: companionsByOwner(companionOwners([...names, ...(await nestedSidecars(path, names))])),
    byStem: Map.groupBy(names, (name) => parse(name).name),
  };
}
