import { api, type Group, type GroupFilter, type GroupKind, type Member, type Photo } from '../lib/api.ts';
import { LiveMap } from '../lib/live.svelte.ts';
import { clamp } from '../lib/numbers.ts';
import { findRenamed } from './decisions.ts';
import { keepPlaces, split } from './order.ts';

/** A group comes with this many members, and the rest follow in pages of the same size. */
const MEMBER_PAGE = 24;

/** One kind of group under review: the list, its filter and the selection. It outlives its view. */
export class Review {
  filter: GroupFilter;
  ids = $state.raw<number[]>();
  /** New groups have joined at the end, out of their order. */
  unsorted = $state(false);
  /** The selected group's place in the list, and the selected photo's place in the group. */
  row = $state(0);
  #column = $state(0);
  #photoId = $state<number>();
  comparing = $state(false);
  /** Counts the times that the selection was moved, and that the list was sorted afresh. */
  moves = $state(0);
  sortings = 0;

  #places: number[] = [];
  #listed = '';
  #request = 0;
  /** A group that has gone keeps its last state, until the list drops it. */
  readonly #groups: LiveMap<number, Group | undefined> = new LiveMap(
    async (id) => (await api.groups.get([id], MEMBER_PAGE))[0] ?? this.#groups.peek(id),
    60,
  );
  readonly #pages = new LiveMap(async (key: string) => {
    const [groupId, page] = key.split(':').map(Number);
    return (await api.groups.members(groupId, { offset: page * MEMBER_PAGE, limit: MEMBER_PAGE })).items;
  }, 20);

  group = $derived(this.ids?.[this.row] === undefined ? undefined : this.groupWith(this.ids[this.row]));
  /** The selection stays with its photo when a decision reorders the group. In Compare the keeper is on the left. */
  column = $derived.by(() => {
    const moved = this.group?.members.findIndex(({ photo }) => photo.id === this.#photoId) ?? -1;
    return clamp(moved >= 0 ? moved : this.#column, this.comparing ? 1 : 0, (this.group?.size ?? Infinity) - 1);
  });
  member = $derived(this.group && this.memberOf(this.group, this.column));

  constructor(kind: GroupKind) {
    this.filter = $state.raw({ kind, sort: kind === 'duplicates' ? 'gain' : 'date' });
  }

  groupWith(id: number): Group | undefined {
    return this.#groups.get(id);
  }

  memberOf(group: Group, index: number): Member | undefined {
    const page = Math.floor(index / MEMBER_PAGE);
    return (page === 0 ? group.members : this.#pages.get(`${group.id}:${page}`))?.[index % MEMBER_PAGE];
  }

  /** What Compare shows after the next step. */
  get upcoming(): Photo[] {
    const [group, nextId] = [this.group, this.ids?.[this.row + 1]];
    const next = group && this.column + 1 < group.size ? this.memberOf(group, this.column + 1) : undefined;
    const members = next ? [next] : nextId === undefined ? [] : (this.groupWith(nextId)?.members.slice(0, 2) ?? []);
    return members.map(({ photo }) => photo);
  }

  select(row: number, column: number): void {
    this.row = clamp(row, 0, (this.ids?.length ?? 0) - 1);
    this.#column = column;
    this.#photoId = undefined;
    this.#photoId = this.member?.photo.id;
  }

  /** Selects, and scrolls there. */
  goTo(row: number, column: number): void {
    this.select(row, column);
    this.moves++;
  }

  /** To the next or previous photo, on into the neighbouring group. */
  step(by: 1 | -1): void {
    const column = this.column + by;
    const first = this.comparing ? 1 : 0;
    if (column >= first && column < (this.group?.size ?? 0)) this.goTo(this.row, column);
    else if (this.ids?.[this.row + by] !== undefined) this.goTo(this.row + by, by > 0 ? 0 : Infinity);
  }

  compare(): void {
    this.comparing = this.group !== undefined;
    this.select(this.row, this.column);
  }

  /** Reads the list again. Unless it is sorted afresh, or the filter has changed, nothing in it moves. */
  async load(filter: GroupFilter, afresh = false): Promise<void> {
    const request = ++this.#request;
    const fresh = await api.groups.ids(filter);
    const anew = afresh || JSON.stringify(filter) !== this.#listed;
    const shown = anew ? [] : (this.ids ?? []);
    const renamed = await findRenamed(split(shown, fresh).gone.flatMap((id) => this.#groups.peek(id) ?? []));
    if (request !== this.#request) return;

    const known = anew ? [] : this.#places;
    this.#places = keepPlaces(known, fresh, renamed);
    const ids = split(this.#places, fresh).present;
    const selected = renamed.get(shown[this.row]) ?? shown[this.row];
    const grew = this.#places.length > known.length || this.unsorted;
    this.unsorted = grew && ids.some((id, index) => id !== fresh[index]);
    this.#listed = JSON.stringify(filter);
    this.ids = ids;
    if (shown.length === 0) {
      this.sortings++;
      this.goTo(0, 0);
    } else if (ids.includes(selected)) this.row = ids.indexOf(selected);
    else this.select(this.row, 0);
    if (ids.length === 0) this.comparing = false;
  }
}

export const reviews = { duplicates: new Review('duplicates'), similar: new Review('similar') };
