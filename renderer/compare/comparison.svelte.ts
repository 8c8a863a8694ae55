import { untrack } from 'svelte';
import { api, type Photo, type Transform } from '../lib/api.ts';
import type { Mode } from './Stage.svelte';
import { heatMapOf, type HeatMap } from './difference-map.ts';
import { aligned, boundsOf, centred, frameOf, type Placed } from './geometry.ts';
import { Viewport } from './viewport.svelte.ts';

/** How the user likes to compare. It holds from one opening of Compare to the next. */
export const habits = $state({ mode: 'sideBySide' as Mode, align: true, ignoreTone: false, details: true });

/** Two photos laid over each other. Make it while a component starts, whose life it shares. */
export class Comparison {
  readonly #photos: () => [Photo, Photo];
  /** What follows from the pair is worked out again only when this changes, and not with every refresh. */
  readonly #key = $derived.by(() =>
    this.#photos()
      .map(({ id, contentId }) => `${id}.${contentId}`)
      .join(),
  );
  #found = $state.raw<{ key: string; transform: Transform | null; failure?: string }>();
  #mapped = $state.raw<{ map?: HeatMap; failure?: string }>();

  /** Null when they don't align, and undefined until that is known. */
  readonly transform = $derived(this.#found?.key === this.#key ? this.#found.transform : undefined);
  readonly aligned = $derived(Boolean(this.transform) && (habits.align || habits.mode === 'difference'));
  readonly first = $derived.by((): Placed => ({ photo: this.#photos()[0], matrix: new DOMMatrix() }));
  readonly second = $derived.by((): Placed | undefined => {
    if (this.transform === undefined) return undefined;
    const [{ facts: reference }, photo] = this.#photos();
    if (photo.facts.format === 'video') return { photo, matrix: new DOMMatrix() };
    const transform = this.aligned && this.transform;
    return { photo, matrix: transform ? aligned(photo.facts, reference, transform) : centred(photo.facts, reference) };
  });
  readonly map = $derived(this.#mapped?.map);
  /** Why they could not be aligned, or their differences found. */
  readonly failure = $derived((this.transform === null ? this.#found : this.#mapped)?.failure);
  readonly viewport = new Viewport(() => boundsOf([this.first, this.second ?? this.first].flatMap(frameOf)));

  /** `transformOf` is for a pair that the library doesn't know. */
  constructor(photos: () => [Photo, Photo], transformOf = api.groups.transform) {
    this.#photos = photos;

    // The zoom holds while the left photo does, so that a whole burst can be checked at one spot.
    const reference = $derived(photos()[0].contentId);
    $effect(() => {
      void reference;
      untrack(() => this.viewport.fit());
    });

    $effect(() => {
      const key = this.#key;
      const [first, second] = untrack(photos);
      const found = transformOf(second.id, first.id).then(
        (transform) => ({ key, transform }),
        ({ message }: Error) => ({ key, transform: null, failure: message }),
      );
      return whileCurrent(found, (found) => (this.#found = found));
    });

    $effect(() => {
      this.#mapped = undefined;
      const { mode, ignoreTone } = habits;
      const [first, second] = untrack(() => [this.first, this.second]);
      if (mode !== 'difference' || !this.transform || !first || !second) return;
      const mapped = heatMapOf(first, second, this.transform, ignoreTone).then(
        (map) => ({ map }),
        ({ message }: Error) => ({ failure: message }),
      );
      return whileCurrent(mapped, (mapped) => (this.#mapped = mapped));
    });
  }
}

/** For an effect: takes the result unless the effect has run again since. */
function whileCurrent<Value>(result: Promise<Value>, take: (value: Value) => void): () => void {
  let current = true;
  void result.then((value) => current && take(value));
  return () => (current = false);
}
