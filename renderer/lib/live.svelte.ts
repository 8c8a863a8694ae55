// Data from the library that loads when a view first reads it, and again after each change.
// The old value stays until the new one is there, so nothing flickers.
import { SvelteMap } from 'svelte/reactivity';
import type { Range } from './api.ts';
import { library } from './library.svelte.ts';

export class LiveMap<Key, Value> {
  readonly #values = new SvelteMap<Key, Value>();
  /** The library's version when each key was last asked for, oldest first. */
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it changes during rendering
  readonly #asked = new Map<Key, number>();
  readonly #load: (key: Key) => Promise<Value>;
  readonly #limit: number;

  /** Only the `limit` newest values are kept, which bounds memory however far the user scrolls. */
  constructor(load: (key: Key) => Promise<Value>, limit: number) {
    this.#load = load;
    this.#limit = limit;
  }

  get(key: Key): Value | undefined {
    if (this.#asked.get(key) !== library.version) void this.#refresh(key);
    return this.peek(key);
  }

  /** What was last loaded, if anything. */
  peek(key: Key): Value | undefined {
    return this.#values.get(key);
  }

  async #refresh(key: Key): Promise<void> {
    this.#asked.delete(key);
    this.#asked.set(key, library.version);
    const value = await this.#load(key);
    if (this.#asked.has(key)) this.#values.set(key, value);
    for (const old of this.#asked.keys()) {
      if (this.#asked.size <= this.#limit) break;
      this.#asked.delete(old);
      this.#values.delete(old);
    }
  }
}

export function live<Value>(load: () => Promise<Value>): { readonly current: Value | undefined } {
  const map = new LiveMap(load, 1);
  return {
    get current() {
      return map.get(0);
    },
  };
}

/** The most ids that one call may name. */
const BATCH_SIZE = 1000;

/** Gathers the ids that one rendering asks for into one call. */
export function batched<Item extends { id: number }>(
  load: (ids: number[]) => Promise<Item[]>,
): (id: number) => Promise<Item | undefined> {
  let batch: { ids: number[]; items: Promise<Item[]> } | undefined;
  return async (id) => {
    if (!batch || batch.ids.length === BATCH_SIZE) {
      const ids: number[] = [];
      batch = { ids, items: Promise.resolve().then(() => ((batch = undefined), load(ids))) };
    }
    batch.ids.push(id);
    return (await batch.items).find((item) => item.id === id);
  };
}

const PAGE_SIZE = 100;
const PAGES_KEPT = 20;

/** A long list, read a page at a time. */
export function paged<Item>(load: (range: Range) => Promise<Item[]>): (index: number) => Item | undefined {
  const pages = new LiveMap((page: number) => load({ offset: page * PAGE_SIZE, limit: PAGE_SIZE }), PAGES_KEPT);
  return (index) => pages.get(Math.floor(index / PAGE_SIZE))?.[index % PAGE_SIZE];
}
