import { api, type Group, type Member } from '../lib/api.ts';
import { LiveMap } from '../lib/live.svelte.ts';

/** A group comes with this many members, and the rest follow in pages of the same size. */
export const MEMBER_PAGE = 24;
/** More than the grid shows on the largest screen. */
const GROUPS_KEPT = 500;
const PAGES_KEPT = 20;

/** The groups on screen and their members, each loaded when it is first shown. */
export class GroupCache {
  /** A group that has gone keeps its last state, until the list drops it. */
  readonly #groups: LiveMap<number, Group | undefined> = new LiveMap(
    async (id) => (await this.#load(id)) ?? this.#groups.peek(id),
    GROUPS_KEPT,
  );
  readonly #pages = new LiveMap(async (key: string) => {
    const [groupId, page] = key.split(':').map(Number);
    return (await api.groups.members(groupId, { offset: page * MEMBER_PAGE, limit: MEMBER_PAGE })).items;
  }, PAGES_KEPT);
  #batch?: { ids: number[]; groups: Promise<Group[]> };

  get(id: number): Group | undefined {
    return this.#groups.get(id);
  }

  /** As it was last loaded. */
  peek(id: number): Group | undefined {
    return this.#groups.peek(id);
  }

  /** The page of members that holds the one at this place. */
  pageWith(group: Group, place: number): Member[] | undefined {
    const page = Math.floor(place / MEMBER_PAGE);
    return page === 0 ? group.members : this.#pages.get(`${group.id}:${page}`);
  }

  memberOf(group: Group, place: number): Member | undefined {
    return this.pageWith(group, place)?.[place % MEMBER_PAGE];
  }

  /** All that one rendering asks for goes in one call. */
  async #load(id: number): Promise<Group | undefined> {
    const ids: number[] = [];
    this.#batch ??= {
      ids,
      groups: Promise.resolve().then(() => {
        this.#batch = undefined;
        return api.groups.get(ids, MEMBER_PAGE);
      }),
    };
    this.#batch.ids.push(id);
    return (await this.#batch.groups).find((group) => group.id === id);
  }
}
