/**
 * Finds what belongs directly to a leader, when only each item's nearest few links are known.
 * The first leader of a cluster tries all of it. Later ones look one link beyond their members, so that a long
 * chain of items costs a few tries each.
 */
export class Gatherer<Item> {
  readonly #tried = new Set<Item>();
  readonly #links: (item: Item) => Item[];

  /** `links` gives the neighbours of an item that belong to no one yet. */
  constructor(links: (item: Item) => Item[]) {
    this.#links = links;
  }

  /** The items that belong, and all others that were tried. */
  gather(leader: Item, belongs: (item: Item) => boolean): { members: Item[]; tried: Item[] } {
    const members = [];
    const seen = new Set([leader]);
    const queue = [leader];
    for (const from of queue) {
      for (const item of this.#links(from)) {
        if (seen.has(item)) continue;
        seen.add(item);
        const isMember = belongs(item);
        if (isMember) members.push(item);
        if (isMember || !this.#tried.has(item)) queue.push(item);
        this.#tried.add(item);
      }
    }
    return { members, tried: [...seen].slice(1) };
  }
}
