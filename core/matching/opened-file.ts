import { free } from '../basics/memory.ts';
import { hashOf, readPhoto } from '../disk/reading.ts';
import { decodePlanes, digestPixels } from '../imaging/index.ts';
import type { Colours } from '../imaging/opened-picture.ts';
import { freePlanes, type Planes } from '../imaging/planes.ts';
import type { Facts } from '../model/picture.ts';

/** A content, and the files that should hold it. */
export interface ContentOnDisk {
  hash: string;
  facts: Facts;
  paths: string[];
}

/** A file's bytes, with all that was decoded of them kept for the next comparison. */
export class OpenedFile {
  readonly bytes: Uint8Array;
  readonly facts: Facts;
  readonly #planes: Partial<Record<Colours, Planes>> = {};
  #digest?: string;

  /** From any file that still holds the bytes that were described. */
  static async open({ hash, facts, paths }: ContentOnDisk): Promise<OpenedFile | undefined> {
    for (const path of paths) {
      const bytes = await readPhoto(path).catch(() => undefined);
      if (bytes && hashOf(bytes) === hash) return new OpenedFile(bytes, facts);
    }
    return undefined;
  }

  constructor(bytes: Uint8Array, facts: Facts) {
    this.bytes = bytes;
    this.facts = facts;
  }

  async planes(wanted: Colours): Promise<Planes> {
    const colours = this.facts.colourSpace ? wanted : 'stored';
    return (this.#planes[colours] ??= await decodePlanes(this.bytes, colours));
  }

  async digest(): Promise<string | undefined> {
    return (this.#digest ??= await digestPixels(this.bytes));
  }

  close(): void {
    free(this.bytes);
    Object.values(this.#planes).forEach(freePlanes);
  }
}
