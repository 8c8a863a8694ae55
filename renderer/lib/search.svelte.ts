import { api, pictureUrl, thumbnailUrl } from './api.ts';
import type { Match, Photo, Rectangle, SearchQuery, Size } from './api.ts';
import { bytes as byteSize, nameOf } from './format.ts';
import { navigation } from './navigation.svelte.ts';

export interface Subject {
  name: string;
  image: SearchQuery['image'];
  /** Its full, upright size, in which regions are given. */
  size: Size;
  previewUrl: string;
}

const RESULTS = 60;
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

  forPhoto({ id, contentId, path, facts, offline }: Photo): Promise<void> {
    const previewUrl = offline ? thumbnailUrl(contentId) : pictureUrl(contentId, PREVIEW_SIDE);
    return this.#start(async () => ({ name: nameOf(path), image: { photoId: id }, size: facts, previewUrl }));
  }

  async forFile(file: File | undefined): Promise<void> {
    if (!file) return;
    await this.#start(async () => {
      if (file.size > MAX_BYTES) throw new Error(`“${file.name}” is larger than ${byteSize(MAX_BYTES)}.`);
      const bytes = new Uint8Array(await file.arrayBuffer());
      // The library makes the preview, since the window itself can't show HEIC or RAW.
      const { jpeg, size } = await api.photos.preview(bytes, PREVIEW_SIDE);
      const previewUrl = URL.createObjectURL(new Blob([jpeg as Uint8Array<ArrayBuffer>], { type: 'image/jpeg' }));
      return { name: file.name, image: { bytes }, size, previewUrl };
    });
  }

  /** Searches for a part of the same picture, or for all of it again. */
  async within(region: Rectangle | undefined): Promise<void> {
    const { subject } = this;
    if (subject) await this.#run(async () => subject, region);
  }

  clear(): void {
    this.#latest++;
    if (this.subject) URL.revokeObjectURL(this.subject.previewUrl);
    this.subject = this.region = this.matches = this.failure = undefined;
    this.busy = false;
  }

  #start(prepare: () => Promise<Subject>): Promise<void> {
    this.clear();
    navigation.view = 'search';
    return this.#run(prepare, undefined);
  }

  async #run(prepare: () => Promise<Subject>, region: Rectangle | undefined): Promise<void> {
    const request = ++this.#latest;
    const current = (): boolean => request === this.#latest;
    [this.region, this.matches, this.failure, this.busy] = [region, undefined, undefined, true];
    try {
      const subject = await prepare();
      if (current()) this.subject = subject;
      const matches = await api.search.similar({ image: subject.image, region, top: RESULTS });
      const own = 'photoId' in subject.image ? subject.image.photoId : undefined;
      if (current()) this.matches = matches.filter(({ photo }) => photo.id !== own);
    } catch (error) {
      if (current()) this.failure = (error as Error).message;
    } finally {
      if (current()) this.busy = false;
    }
  }
}

export const search = new Search();

export const findSimilar = (photo: Photo): Promise<void> => search.forPhoto(photo);
