// What a check found, kept in memory for the window and for an import.
import { LRUCache } from 'lru-cache';
import { localDate } from '../basics/dates.ts';
import { isHeld, STATUSES, type CheckSummary, type ShownFile, type Status } from '../model/archive.ts';
import type { Page, Range } from '../model/photos.ts';
import type { Database } from '../store/database.ts';
import { PhotoStore } from '../store/photos.ts';
import type { Assessment } from './assessor.ts';

/** About 3,000 thumbnails. The others are made again when they are shown. */
const THUMBNAIL_BYTES = 64 << 20;

export type Thumbnails = LRUCache<string, Uint8Array>;

export function thumbnailCache(): Thumbnails {
  return new LRUCache({ maxSize: THUMBNAIL_BYTES, sizeCalculation: (jpeg) => jpeg.length });
}

/** No two checks share an id, or the window would show an earlier one's pictures from its cache. */
let idsTaken = 0;

export class Report {
  readonly summary: CheckSummary;
  readonly files: Assessment[];
  readonly thumbnails: Thumbnails;
  readonly #photos: PhotoStore;
  readonly #placesByStatus: Map<Status, number[]>;
  readonly #firstId = -1 - idsTaken;

  constructor(db: Database, folder: string, files: Assessment[], thumbnails: Thumbnails) {
    idsTaken += files.length;
    this.files = files;
    this.thumbnails = thumbnails;
    this.#photos = new PhotoStore(db);
    this.#placesByStatus = Map.groupBy(files.keys(), (place) => files[place].status);
    const counts = STATUSES.map((status) => [status, this.#placesByStatus.get(status)?.length ?? 0]);
    this.summary = { folder, at: Date.now(), safe: files.every(isHeld), counts: Object.fromEntries(counts) };
  }

  byId(id: number): Assessment | undefined {
    return this.files[this.#firstId - id];
  }

  page(status: Status, { offset, limit }: Range): Page<ShownFile> {
    const places = this.#placesByStatus.get(status) ?? [];
    return { total: places.length, items: places.slice(offset, offset + limit).map((place) => this.#shown(place)) };
  }

  #shown(place: number): ShownFile {
    const { path, bytes, status, in: holder, reason, facts, modifiedAt, transform } = this.files[place];
    const id = this.#firstId - place;
    const date = facts?.metadata.takenAt ?? localDate(modifiedAt);
    const photo = facts && { id, contentId: id, path, date, modifiedAt, offline: false, protected: false, facts };
    const counterpart = holder ? this.#photos.byPath(holder) : undefined;
    return { path, bytes, status, in: holder, reason, photo, counterpart, transform };
  }
}
