import type { KeeperCode } from '../model/reasons/index.ts';

/** A higher score is better. `reason` says why the winner won, when this criterion decided. */
export type Criterion<Item> = [reason: KeeperCode, score: (item: Item) => number | boolean];

/** Best first. Each criterion settles what the earlier ones leave open, and `name` settles the rest. */
export function ranked<Item>(items: Item[], criteria: Criterion<Item>[], name: (item: Item) => string): Item[] {
  if (items.length < 2) return items;
  return items
    .map((item) => ({ item, scores: criteria.map(([, score]) => Number(score(item))), name: name(item) }))
    .sort((a, b) => {
      const at = a.scores.findIndex((score, index) => score !== b.scores[index]);
      return at < 0 ? Number(a.name > b.name) - Number(a.name < b.name) : b.scores[at] - a.scores[at];
    })
    .map(({ item }) => item);
}

/** The reason of the first criterion that tells two items apart. */
export function decidingReason<Item>(criteria: Criterion<Item>[], a: Item, b: Item): KeeperCode | undefined {
  return criteria.find(([, score]) => score(a) !== score(b))?.[0];
}

/** The same criteria, for items that have such a part. */
export function through<Item, Part>(part: (item: Item) => Part, criteria: Criterion<Part>[]): Criterion<Item>[] {
  return criteria.map(([reason, score]) => [reason, (item) => score(part(item))]);
}
