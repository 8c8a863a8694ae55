import { basename, dirname, join, parse } from 'node:path';
import { LRUCache } from 'lru-cache';
import { readAttributes } from '../disk/attributes.ts';
import { namesIn } from '../disk/lookup.ts';
import { readPhoto } from '../disk/reading.ts';
import { companionOwners, companionsByOwner, nestedSidecars } from '../folders/companion-names.ts';
import { readCompanion } from '../folders/companions.ts';
import type { StoredFile } from '../grouping/types.ts';
import { looksLikePicture, sniff } from '../imaging/formats.ts';

interface Directory {
  companions: Map<string, string[]>;
  byStem: Map<string, string[]>;
}

const DIRECTORIES_KEPT = 1000;
const HEAD_BYTES = 64;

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
    const namesakes = (byStem.get(parse(path).name) ?? []).filter((name) => name !== basename(path));
    const areRaw = await Promise.all(
      namesakes.filter(looksLikePicture).map((name) => mayBeRaw(join(dirname(path), name))),
    );
    return {
      besideRaw: areRaw.includes(true),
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

/** Most RAW files begin as TIFFs do. */
async function mayBeRaw(path: string): Promise<boolean> {
  const format = await readPhoto(path, HEAD_BYTES).then(sniff, () => 'raw');
  return format === 'raw' || (format === 'tiff' && !/\.tiff?$/i.test(path));
}
