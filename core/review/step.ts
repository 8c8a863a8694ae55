import { UserError } from '../basics/errors.ts';
import { REST_OF_GROUP } from '../grouping/pictures.ts';
import type { DecisionKind } from '../grouping/types.ts';
import type { GroupKind, Photo } from '../model/index.ts';
import type { DecisionStore } from '../store/decisions.ts';
import type { GroupStore, MemberRow } from '../store/groups.ts';
import type { PhotoStore } from '../store/photos.ts';

export interface Stores {
  decisions: DecisionStore;
  groups: GroupStore;
  photos: PhotoStore;
}

export const REMOVALS: DecisionKind[] = ['remove', 'lapsed'];
const CHOICES: DecisionKind[] = [...REMOVALS, 'keep', 'keeper-duplicates', 'keeper-similar'];

export const isLocked = (photo: Photo): boolean => photo.protected || photo.offline;
export const canStay = ({ offline, facts }: Photo): boolean => !offline && !facts.damaged;

/** Writes the decisions of one step. It judges them by the stored groups, which show the steps before it. */
export class Step {
  readonly id: number;
  readonly stores: Stores;

  constructor(stores: Stores) {
    this.stores = stores;
    this.id = stores.decisions.begin();
  }

  end(fileId: number, kinds: DecisionKind[] = CHOICES): void {
    this.stores.decisions.end(this.id, fileId, kinds);
  }

  keep(fileId: number): void {
    this.end(fileId, [...REMOVALS, 'keep']);
    this.stores.decisions.add(this.id, fileId, 'keep');
  }

  lead(groupId: number, fileId: number): void {
    const { kind } = this.group(groupId);
    const members = this.stores.groups.files(groupId);
    if (!members.some((member) => member.fileId === fileId))
      throw new UserError('That photo is no longer in this group.');
    for (const member of members) this.end(member.fileId, [`keeper-${kind}`]);
    this.end(fileId, REMOVALS);
    this.stores.decisions.add(this.id, fileId, `keeper-${kind}`);
  }

  /** Marks files of one group of duplicates, in favour of `stayer` or else of the first file that stays. */
  removeFrom(groupId: number, fileIds: number[], stayer?: Photo): void {
    const going = new Set(fileIds);
    const members = this.stores.groups.files(groupId);
    const kept = members.filter(({ fileId, suggestion }) => suggestion === 'keep' && !going.has(fileId));
    const stayerId = (stayer ? [stayer] : this.photos(kept.map(({ fileId }) => fileId))).find(canStay)?.id;
    if (!stayerId) throw new UserError('A whole photo that is online has to stay. Keep another one first.');
    this.markFor(stayerId, fileIds, members);
  }

  /** Marks files, and ties to the same stayer those of the members that were marked in their favour. */
  markFor(stayerId: number, fileIds: number[], members: MemberRow[]): void {
    const { decisions, groups } = this.stores;
    const inGroup = new Set(members.map(({ fileId }) => fileId));
    const isMarked = (id: number): boolean => inGroup.has(id) && groups.isMarked(id);
    const dependants = fileIds.flatMap((id) => decisions.tiedTo(id)).filter(isMarked);
    for (const id of new Set([...fileIds, ...dependants])) {
      this.end(id);
      decisions.add(this.id, id, 'remove', { stayerId });
    }
    // A removal that has lapsed would keep it from counting as one that stays.
    this.end(stayerId, REMOVALS);
  }

  /** Each of `apart` is on a side of its own, and `rest` share one. */
  tellApart(apart: number[], rest: number[] = []): void {
    if (apart.length + rest.length < 2)
      throw new UserError('It takes at least two different files to not be duplicates.');
    for (const id of apart) this.stores.decisions.add(this.id, id, 'apart', { detail: String(id) });
    for (const id of rest) this.stores.decisions.add(this.id, id, 'apart', { detail: REST_OF_GROUP });
  }

  group(id: number): { id: number; kind: GroupKind } {
    const group = this.stores.groups.get(id);
    if (!group) throw new UserError('That group no longer exists.');
    return group;
  }

  photos(ids: number[]): Photo[] {
    const photos = this.stores.photos.byIds(ids);
    return [...new Set(ids)].map((id) => {
      const photo = photos.get(id);
      if (!photo) throw new UserError('That photo is no longer in the library.');
      return photo;
    });
  }
}
