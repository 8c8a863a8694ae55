import { UserError } from '../basics/errors.ts';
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

/** A larger file is let go of once it is decoded, and read again if it is needed again. */
const HELD_BYTES = 100e6;

/** A content's file, with all that was decoded of it kept for the next comparison. */
export class OpenedFile {
  readonly facts: Facts;
  readonly #content: ContentOnDisk;
  readonly #planes: Partial<Record<Colours, Planes>> = {};
  #bytes?: Uint8Array;
  #digest?: string;

  constructor(content: ContentOnDisk) {
    this.#content = content;
    this.facts = content.facts;
  }

  async bytes(): Promise<Uint8Array> {
    return (this.#bytes ??= await readContent(this.#content));
  }

  async planes(wanted: Colours): Promise<Planes> {
    const colours = this.facts.colourSpace ? wanted : 'stored';
    return (this.#planes[colours] ??= await this.#decoded((bytes) => decodePlanes(bytes, colours)));
  }

  async digest(): Promise<string | undefined> {
    return (this.#digest ??= await this.#decoded(digestPixels));
  }

  close(): void {
    this.#release();
    Object.values(this.#planes).forEach(freePlanes);
  }

  async #decoded<Result>(decode: (bytes: Uint8Array) => Promise<Result>): Promise<Result> {
    const result = await decode(await this.bytes());
    if (this.facts.bytes > HELD_BYTES) this.#release();
    return result;
  }

  #release(): void {
    if (this.#bytes) free(this.#bytes);
    this.#bytes = undefined;
  }
}

/** From any file that still holds the bytes that were described. */
async function readContent({ hash, paths }: ContentOnDisk): Promise<Uint8Array> {
  let failure: unknown = new UserError('Its drive is offline');
  for (const path of paths) {
    try {
      const bytes = await readPhoto(path);
      if (hashOf(bytes) === hash) return bytes;
      failure = new UserError('The file has changed since it was scanned');
    } catch (error) {
      failure = error;
    }
  }
  throw failure;
}
