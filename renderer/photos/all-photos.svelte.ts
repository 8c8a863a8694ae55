import { api, type Listing, type Photo, type PhotoFilter } from '../lib/api.ts';
import { batched, LiveMap } from '../lib/live.svelte.ts';
import { Selection } from './selection.svelte.ts';

/** Some screens of the smallest tiles. */
const PHOTOS_KEPT = 3000;

/** What All photos shows, and where the user is in it. It outlives its view. */
class AllPhotos {
  filter = $state.raw<PhotoFilter>({});
  /** The filter that the listing is of. */
  #listed = $state.raw(this.filter);
  listing = $state.raw<Listing>();
  tileSize = $state(160);
  /** Counts the times that another filter's photos came on show. */
  filterings = $state(0);
  readonly selection = new Selection(() => this.listing?.ids ?? []);
  readonly isFiltered = $derived(Object.values(this.filter).some(Boolean));
  readonly isLoading = $derived(this.filter !== this.#listed);

  readonly #photos = new LiveMap(batched(api.photos.withIds), PHOTOS_KEPT);
  #request = 0;

  photoWith(id: number | undefined): Photo | undefined {
    return id === undefined ? undefined : this.#photos.get(id);
  }

  async load(filter: PhotoFilter): Promise<void> {
    const request = ++this.#request;
    const listing = await api.photos.list(filter);
    if (request !== this.#request) return;
    this.selection.hold();
    const selected = this.selection.id;
    this.listing = listing;
    if (filter === this.#listed) return;
    this.#listed = filter;
    if (this.selection.id !== selected) this.selection.select(0);
    this.filterings++;
  }
}

export const allPhotos = new AllPhotos();
