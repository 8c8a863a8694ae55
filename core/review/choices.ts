// What each of the user's commands decides.
import { UserError } from '../basics/errors.ts';
import { canonical, isInside } from '../disk/paths.ts';
import type { GroupChoice, GroupKind, Mark, Photo } from '../model/index.ts';
import type { MemberRow } from '../store/groups.ts';
import { Culling } from './culling.ts';
import { isLocked, REMOVALS, type Step } from './step.ts';

export class Choices {
  readonly #step: Step;
  readonly #marksAcrossDrives: boolean;

  constructor(step: Step, marksAcrossDrives: boolean) {
    this.#step = step;
    this.#marksAcrossDrives = marksAcrossDrives;
  }

  mark(photos: Photo[], mark: Mark): void {
    if (mark === 'remove') return this.#remove(photos);
    if (mark === 'reject' || mark === 'reject-with-edits') {
      for (const [groupId, ids] of this.#byGroup(photos, 'similar'))
        this.#culling(groupId).reject(ids, mark === 'reject-with-edits');
      return;
    }
    for (const photo of photos) {
      if (mark === 'keep') this.#step.keep(photo.id);
      else if (mark === 'keeper') this.#lead(photo);
      else this.#reset(photo);
    }
  }

  keepShots(photos: Photo[]): void {
    for (const [groupId, ids] of this.#byGroup(photos, 'similar')) {
      const culling = this.#culling(groupId);
      for (const id of ids) this.#step.keep(culling.restore(id));
    }
  }

  makeKeeper(groupId: number, photoId: number): void {
    if (this.#step.group(groupId).kind === 'similar') this.#culling(groupId).restore(photoId);
    this.#step.lead(groupId, photoId);
  }

  keepOnly(groupId: number, photoId: number): void {
    if (this.#step.group(groupId).kind === 'similar') return this.#culling(groupId).keepOnly(photoId);
    const photos = this.#step.photos(this.#files(groupId).map(({ fileId }) => fileId));
    const kept = photos.find(({ id }) => id === photoId);
    if (!kept) throw new UserError('That photo is no longer in this group.');
    const others = photos.filter((photo) => photo !== kept && !isLocked(photo)).map(({ id }) => id);
    this.#step.removeFrom(groupId, others, kept);
    this.#step.keep(photoId);
  }

  /** Takes back the marks and the keeper's place of members that leave a group, since those were about that group. */
  leave(groupId: number, fileIds: number[]): void {
    const { kind } = this.#step.group(groupId);
    const culling = kind === 'similar' && this.#culling(groupId);
    for (const id of fileIds) {
      this.#step.end(id, [`keeper-${kind}`]);
      if (culling) culling.restore(id);
      else this.#step.end(id, REMOVALS);
    }
  }

  /** Says whether the choice applies to this group. */
  review(groupId: number, kind: GroupKind, choice: GroupChoice): boolean {
    switch (choice.action) {
      case 'accept':
        return true;
      case 'keep-all':
        if (kind === 'similar') this.#culling(groupId).keepAll();
        else for (const { fileId } of this.#files(groupId)) this.#step.keep(fileId);
        return true;
      case 'keep-sharpest':
        return kind === 'similar' && this.#culling(groupId).keepSharpest();
      case 'prefer-folder':
        return kind === 'duplicates' && this.#preferFolder(groupId, canonical(choice.folder));
      case 'start-over':
        this.#startOver(groupId, kind);
        return true;
    }
  }

  #remove(photos: Photo[]): void {
    for (const photo of photos) {
      if (photo.protected) throw new UserError(`${photo.path} is in a protected folder.`);
      if (photo.offline) throw new UserError(`${photo.path} is offline.`);
    }
    // A file that has duplicates goes in favour of one of those, and any other in favour of another shot.
    const { duplicates = [], similar = [] } = Object.groupBy(photos, ({ id }) =>
      this.#step.stores.groups.idOf(id, 'duplicates') ? 'duplicates' : 'similar',
    );
    for (const [groupId, ids] of this.#byGroup(duplicates, 'duplicates')) this.#step.removeFrom(groupId, ids);
    for (const [groupId, ids] of this.#byGroup(similar, 'similar')) this.#culling(groupId).remove(ids);
  }

  /** It leads its duplicates, and also its series if it stands for its shot there. */
  #lead({ id, path }: Photo): void {
    const { groups } = this.#step.stores;
    const [duplicates, similar] = [groups.idOf(id, 'duplicates'), groups.idOf(id, 'similar')];
    if (!duplicates && !similar) throw new UserError(`${path} is in no group.`);
    if (duplicates) this.makeKeeper(duplicates, id);
    const isHead = (groupId: number): boolean => this.#files(groupId).some((row) => row.fileId === id && !row.shotId);
    if (similar && (!duplicates || isHead(similar))) this.makeKeeper(similar, id);
  }

  #reset({ id }: Photo): void {
    const groupId = this.#step.stores.groups.idOf(id, 'similar');
    if (groupId) this.#culling(groupId).restore(id);
    this.#step.end(id);
    this.#step.end(id, ['apart', 'seen-duplicates', 'seen-similar']);
  }

  /** An edit in the folder is no reason to give up the original as the keeper. */
  #preferFolder(groupId: number, folder: string): boolean {
    const members = new Map(this.#files(groupId).map((member) => [member.fileId, member]));
    const isOfEdit = (member?: MemberRow): boolean =>
      member !== undefined && (member.relation === 'edit' || isOfEdit(members.get(member.ofId ?? 0)));
    const preferred = [...members.values()].find((member) => isInside(member.path, folder) && !isOfEdit(member));
    if (preferred) this.#step.lead(groupId, preferred.fileId);
    return preferred !== undefined;
  }

  /** The choices in a shot's own group of duplicates are that group's to take back. */
  #startOver(groupId: number, kind: GroupKind): void {
    const culling = kind === 'similar' && this.#culling(groupId);
    for (const { fileId, shotId } of this.#files(groupId)) {
      this.#step.end(fileId, [`seen-${kind}`, `keeper-${kind}`]);
      if (!culling) this.#step.end(fileId, ['keep', ...REMOVALS]);
      else if (!shotId) this.#step.end(culling.restore(fileId), ['keep']);
    }
  }

  #byGroup(photos: Photo[], kind: GroupKind): Map<number, number[]> {
    const byGroup = Map.groupBy(photos, ({ id, path }) => {
      const groupId = this.#step.stores.groups.idOf(id, kind);
      if (!groupId) throw new UserError(`${path} is in no group of similar shots, so no other would stay for it.`);
      return groupId;
    });
    return new Map([...byGroup].map(([groupId, some]) => [groupId, some.map(({ id }) => id)]));
  }

  #files(groupId: number): MemberRow[] {
    return this.#step.stores.groups.files(groupId);
  }

  #culling(groupId: number): Culling {
    return new Culling(this.#step, groupId, this.#marksAcrossDrives);
  }
}
