import { untrack } from 'svelte';
import { aligned, type Placed } from '../compare/geometry.ts';
import { Viewport } from '../compare/viewport.svelte.ts';
import { api, type Photo, type Size, type Transform } from '../lib/api.ts';
import { LiveMap } from '../lib/live.svelte.ts';
import { indices } from '../lib/numbers.ts';
import { MEMBER_PAGE } from './group-cache.ts';

/** The number of columns at which frames of this shape come out largest. */
export function columnsFor(count: number, frame: Size, room: Size, caption: number): number {
  const scaleAt = (columns: number): number =>
    Math.min(room.width / columns / frame.width, (room.height / Math.ceil(count / columns) - caption) / frame.height);
  return indices(count).reduce((best, index) => (scaleAt(index + 1) > scaleAt(best) ? index + 1 : best), 1);
}

/**
 * Lays frames into one world. Unzoomed, each fills its own pane. Zoomed, each is aligned to the frame that the zoom
 * began in: the one under the pointer, or else the selected one. Make it while a component starts.
 */
export class Surveyor {
  readonly viewport = new Viewport(() => ({ x: 0, y: 0, ...this.#reference.facts }), 0);
  #pointedAt = $state.raw<Photo>();
  #reference: Photo;
  readonly #transforms = new LiveMap((key: string): Promise<Transform | null> => {
    const [from, to] = key.split(':').map(Number);
    return api.groups.transform(from, to).catch(() => null);
  }, 2 * MEMBER_PAGE);

  constructor(photos: () => Photo[], selected: () => Photo | undefined) {
    this.#reference = $state.raw(selected() ?? photos()[0]);
    $effect.pre(() => {
      const shown = (wanted?: Photo): Photo | undefined => photos().find(({ id }) => id === wanted?.id);
      if (!shown(this.#reference)) untrack(() => this.viewport.fit());
      if (!this.viewport.zoomed) this.#reference = shown(this.#pointedAt) ?? shown(selected()) ?? photos()[0];
    });
  }

  pointAt(photo: Photo | undefined): void {
    this.#pointedAt = photo;
  }

  place(photo: Photo): Placed {
    const [own, reference] = [photo.facts, this.#reference.facts];
    const transform = this.#transformOf(photo);
    if (transform) return { photo, matrix: aligned(own, reference, transform) };
    const fit = ({ width, height }: Size): number =>
      Math.min(this.viewport.width / width, this.viewport.height / height) || 1;
    const matrix = new DOMMatrix()
      .translate(reference.width / 2, reference.height / 2)
      .scale(fit(own) / fit(reference))
      .translate(-own.width / 2, -own.height / 2);
    return { photo, matrix };
  }

  /** Whether it has too little in common with the reference to show the same spot. */
  isAdrift(photo: Photo): boolean {
    return this.#transformOf(photo) === null;
  }

  #transformOf({ id }: Photo): Transform | null | undefined {
    if (!this.viewport.zoomed || id === this.#reference.id) return undefined;
    return this.#transforms.get(`${id}:${this.#reference.id}`);
  }
}
