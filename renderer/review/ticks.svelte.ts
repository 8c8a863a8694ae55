/* eslint-disable svelte/prefer-svelte-reactivity -- the set is replaced, and never changed */

/** The groups that are ticked, to be decided together. Only those in the list count. */
export class Ticks {
  readonly #listed: () => number[];
  /** Replaced as a whole, since it can hold every group. */
  #ticked = $state.raw<ReadonlySet<number>>(new Set());
  #last?: number;

  readonly ids = $derived.by(() => (this.#ticked.size ? this.#listed().filter((id) => this.#ticked.has(id)) : []));
  readonly all = $derived.by(() => this.ids.length > 0 && this.ids.length === this.#listed().length);

  constructor(listed: () => number[]) {
    this.#listed = listed;
  }

  has(id: number): boolean {
    return this.#ticked.has(id);
  }

  set(ids: number[]): void {
    this.#ticked = new Set(ids);
  }

  /** With `range`, also every group between it and the one that was ticked last. */
  toggle(id: number, range = false): void {
    const listed = this.#listed();
    const [from, to] = [listed.indexOf(this.#last ?? id), listed.indexOf(id)].sort((a, b) => a - b);
    if (range && from >= 0) this.set([...this.ids, ...listed.slice(from, to + 1)]);
    else this.set(this.has(id) ? this.ids.filter((other) => other !== id) : [...this.ids, id]);
    this.#last = id;
  }

  toggleAll(): void {
    this.set(this.all ? [] : this.#listed());
  }

  /** Follows groups to their new ids, and forgets those that have left the list. */
  follow(renamed: ReadonlyMap<number, number>): void {
    if (this.#ticked.size === 0) return;
    this.set([...this.#ticked].map((id) => renamed.get(id) ?? id));
    this.set(this.ids);
  }
}
