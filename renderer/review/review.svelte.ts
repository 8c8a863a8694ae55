import { api, type Group, type GroupFilter, type GroupKind, type Member, type Photo } from '../lib/api.ts';
import { clamp } from '../lib/numbers.ts';
import { GroupCache, MEMBER_PAGE } from './group-cache.ts';
import { keepPlaces, split } from './order.ts';
import { Ticks } from './ticks.svelte.ts';

/** One kind of group under review: the list, its filter and the selection. It outlives its view. */
export class Review {
  readonly groups = new GroupCache();
  readonly ticks = new Ticks(() => this.ids ?? []);
  filter: GroupFilter;
  ids = $state.raw<number[]>();
  /** New groups have joined at the end, out of their order. */
  unsorted = $state(false);
  layout = $state<'rows' | 'grid'>('rows');
  /** How many groups lie side by side, and how many the list shows at once. */
  shape = $state.raw({ across: 1, onScreen: 1 });
  enlarged = $state<'compare' | 'survey'>();
  /** Counts the times that the selection was moved, and that the list was sorted afresh. */
  moves = $state(0);
  sortings = 0;

  /** The selected group's place in the list. It follows that group when the list changes. */
  row = $state(0);
  /** The selected photo. Its place counts only until the photo has loaded, and once it has gone. */
  #photoId = $state<number>();
  #place = $state<number | 'first-to-decide'>(0);

  #places: number[] = [];
  #listed = '';
  #request = 0;

  group = $derived(this.ids?.[this.row] === undefined ? undefined : this.groups.get(this.ids[this.row]));
  column = $derived.by(() => {
    const { group } = this;
    if (!group) return 0;
    const wanted = this.#place === 'first-to-decide' ? Number(group.kind === 'duplicates') : this.#place;
    const place = clamp(wanted, 0, group.size - 1);
    const within = this.groups.pageWith(group, place)?.findIndex(({ photo }) => photo.id === this.#photoId) ?? -1;
    return within < 0 ? place : place - (place % MEMBER_PAGE) + within;
  });
  member = $derived.by(() => {
    const { group } = this;
    if (group?.keeper.photo.id === this.#photoId) return group?.keeper;
    return group && this.groups.memberOf(group, this.column);
  });

  constructor(kind: GroupKind) {
    this.filter = $state.raw({ kind, sort: kind === 'duplicates' ? 'gain' : 'date', status: 'to-do' });
    // Once a photo shows as selected, nothing but the user's own move selects another.
    $effect.root(() => {
      $effect(() => void (this.#photoId ??= this.member?.photo.id));
    });
  }

  /** What Compare shows after the next step. */
  get upcoming(): Photo[] {
    const [group, nextId] = [this.group, this.ids?.[this.row + 1]];
    const next = group && this.column + 1 < group.size ? this.groups.memberOf(group, this.column + 1) : undefined;
    const nextGroup = next || nextId === undefined ? undefined : this.groups.get(nextId);
    const members = nextGroup ? [nextGroup.keeper, partnerIn(nextGroup)] : next ? [next] : [];
    return members.map(({ photo }) => photo);
  }

  /** Without a place, it selects the keeper in the rows, and elsewhere the first photo that is to be decided. */
  select(row: number, place?: number): void {
    this.row = clamp(row, 0, (this.ids?.length ?? 0) - 1);
    this.#place = place ?? (this.enlarged || this.layout === 'grid' ? 'first-to-decide' : 0);
    this.#photoId = undefined;
    this.#photoId = this.member?.photo.id;
  }

  selectPhoto(row: number, photoId: number): void {
    this.select(row);
    this.#photoId = photoId;
    void this.#findPhoto();
  }

  /** Selects, and scrolls there. */
  goTo(row: number, place?: number): void {
    this.select(row, place);
    this.moves++;
  }

  /** To the next or previous photo, on into the neighbouring group. */
  step(by: 1 | -1): void {
    const column = this.column + by;
    if (column >= 0 && column < (this.group?.size ?? 0)) this.goTo(this.row, column);
    else if (this.ids?.[this.row + by] !== undefined) this.goTo(this.row + by, by > 0 ? undefined : Infinity);
  }

  enlarge(view: 'compare' | 'survey' | undefined): void {
    this.enlarged = this.group && view;
  }

  /** Selects a photo in a group, and gives up as much of the filter as hides that group. */
  async reveal(groupId: number, photoId: number): Promise<void> {
    const { kind, sort } = this.filter;
    for (const filter of [this.filter, { ...this.filter, status: undefined }, { kind, sort }]) {
      if (!(await api.groups.ids(filter)).includes(groupId)) continue;
      this.filter = filter;
      // A later load, which the change of filter sets off, takes the place of this one.
      while (!(await this.load(this.filter)));
      if (!this.ids?.includes(groupId)) return;
      this.selectPhoto(this.ids.indexOf(groupId), photoId);
      this.moves++;
      return;
    }
  }

  /**
   * Reads the list again. Unless it is sorted afresh, or the filter has changed, nothing in it moves.
   * False when a later call has overtaken this one.
   */
  async load(filter: GroupFilter, afresh = false): Promise<boolean> {
    const request = ++this.#request;
    const fresh = await api.groups.ids(filter);
    const anew = afresh || JSON.stringify(filter) !== this.#listed;
    const shown = anew ? [] : (this.ids ?? []);
    const renamed = await findRenamed(split(shown, fresh).gone.flatMap((id) => this.groups.peek(id) ?? []));
    if (request !== this.#request) return false;

    const known = anew ? [] : this.#places;
    this.#places = keepPlaces(known, fresh, renamed);
    const ids = split(this.#places, fresh).present;
    const grew = this.#places.length > known.length || this.unsorted;
    this.unsorted = grew && ids.some((id, index) => id !== fresh[index]);
    this.#listed = JSON.stringify(filter);
    this.ids = ids;
    this.ticks.follow(renamed);

    // When the selected group has gone, the first after it that is still there takes its place.
    const onward = shown.slice(this.row).map((id) => renamed.get(id) ?? id);
    const [selected] = split(onward, fresh).present;
    if (shown.length === 0) {
      this.sortings++;
      this.goTo(0);
    } else if (selected !== undefined && selected === onward[0]) this.row = ids.indexOf(selected);
    else this.select(selected === undefined ? Infinity : ids.indexOf(selected));
    if (ids.length === 0) this.enlarged = undefined;
    void this.#findPhoto();
    return true;
  }

  /** In a large group, the selected photo may have moved to another page of members. */
  async #findPhoto(): Promise<void> {
    const [groupId, photoId] = [this.ids?.[this.row], this.#photoId];
    if (groupId === undefined || photoId === undefined) return;
    const place = await api.groups.placeOf(groupId, photoId);
    if (photoId !== this.#photoId) return;
    if (place === undefined) this.select(this.row, this.column);
    else this.#place = place;
  }
}

/** The photo that is shown beside the keeper, unless another is selected. */
export function partnerIn({ members, keeper }: Group): Member {
  return members.find(({ photo }) => photo.id !== keeper.photo.id) ?? keeper;
}

/** A group can take a new id with its files. Returns the new ids of those of these groups that live on. */
async function findRenamed(gone: Group[]): Promise<Map<number, number>> {
  const successors = await Promise.all(gone.map(({ keeper, kind }) => api.groups.idOf(keeper.photo.id, kind)));
  return new Map(gone.map(({ id }, index) => [id, successors[index] ?? id]));
}

export const reviews = { duplicates: new Review('duplicates'), similar: new Review('similar') };
