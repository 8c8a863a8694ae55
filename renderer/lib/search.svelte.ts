import { api, pictureUrl, thumbnailUrl } from './api.ts';
import type { Match, Photo, Rectangle, SearchQuery, Size } from './api.ts';
import { bytes as byteSize, nameOf } from './format.ts';
import { library } from './library.svelte.ts';
import { navigation } from './navigation.svelte.ts';

export interface Subject {
  name: string;
  image: SearchQuery['image'];
  /** Its full, upright size, in which regions are given. */
  size: Size;
  previewUrl: string;
}

const RESULTS = 60;
/** After searching again it rests this many times as long, so that a scan keeps the processor. */
const REST = 4;
const PREVIEW_SIDE = 1024;
/** A larger file is refused before it is read into memory. */
const MAX_BYTES = 1e9;

/** The current search. It outlives its view, and any view can start one. */
class Search {
  subject = $state.raw<Subject>();
  region = $state.raw<Rectangle>();
  /** Nothing while it is searching. */
  matches = $state.raw<Match[]>();
  failure = $state<string>();
  busy = $state(false);
  #latest = 0;
  #prepare: (() => Promise<Subject>) | undefined;
  /** The library's version that the matches are of. */
  #version = 0;
  #refreshing = false;

  forPhoto({ id }: Photo): Promise<void> {
    return this.#start(async () => {
      const [photo] = await api.photos.withIds([id]);
      if (!photo) throw new Error('The photo is no longer in the library.');
      const previewUrl = photo.offline ? thumbnailUrl(photo.contentId) : pictureUrl(photo.contentId, PREVIEW_SIDE);
      return { name: nameOf(photo.path), image: { photoId: id }, size: photo.facts, previewUrl };
    });
  }

  async forFile(file: File | undefined): Promise<void> {
    if (!file) return;
    await this.#start(async () => {
      if (this.subject) return this.subject;
      if (file.size > MAX_BYTES) throw new Error(`“${file.name}” is larger than ${byteSize(MAX_BYTES)}.`);
      const bytes = new Uint8Array(await file.arrayBuffer());
      // The library makes the preview, since the window itself can't show HEIC or RAW.
      const { jpeg, size } = await api.photos.preview(bytes, PREVIEW_SIDE);
      const previewUrl = URL.createObjectURL(new Blob([jpeg as Uint8Array<ArrayBuffer>], { type: 'image/jpeg' }));
      return { name: file.name, image: { bytes }, size, previewUrl };
    });
  }

  /** Searches for a part of the same picture, or for all of it again. */
  within(region: Rectangle | undefined): Promise<void> {
    [this.region, this.matches, this.failure, this.busy] = [region, undefined, undefined, true];
    return this.#run();
  }

  /** Brings the matches up to date with the library. The old ones stay on show meanwhile. */
  async refresh(): Promise<void> {
    if (this.#refreshing) return;
    this.#refreshing = true;
    while (this.subject && !this.busy && this.#version !== library.version && navigation.view === 'search') {
      const start = performance.now();
      await this.#run();
      await new Promise((resolve) => setTimeout(resolve, REST * (performance.now() - start)));
    }
    this.#refreshing = false;
  }

  clear(): void {
    this.#latest++;
    if (this.subject) URL.revokeObjectURL(this.subject.previewUrl);
    this.subject = this.region = this.matches = this.failure = this.#prepare = undefined;
    this.busy = false;
  }

  #start(prepare: () => Promise<Subject>): Promise<void> {
    this.clear();
    this.#prepare = prepare;
    navigation.view = 'search';
    return this.within(undefined);
  }

  async #run(): Promise<void> {
    const request = ++this.#latest;
    const current = (): boolean => request === this.#latest;
    this.#version = library.version;
    try {
      const subject = await this.#prepare?.();
      if (!subject || !current()) return;
      this.subject = subject;
      const matches = await api.search.similar({ image: subject.image, region: this.region, top: RESULTS });
      // A photo that has no other version is no answer to itself.
      const own = 'photoId' in subject.image ? subject.image.photoId : undefined;
      const found = matches.filter(({ lookAlike, photo, files }) => lookAlike && (photo.id !== own || files > 1));
      if (current()) [this.matches, this.failure] = [found, undefined];
    } catch (error) {
      if (current()) this.failure = (error as Error).message;
    } finally {
      if (current()) this.busy = false;
    }
  }
}

export const search = new Search();

export const findSimilar = (photo: Photo): Promise<void> => search.forPhoto(photo);
