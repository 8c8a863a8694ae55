import { resolve } from 'node:path';
import { UserError } from '../basics/errors.ts';
import type { Decisions, GroupKind, Photo, Suggestion } from '../model/index.ts';
import type { Database } from '../store/database.ts';
import { DecisionStore } from '../store/decisions.ts';
import { GroupStore } from '../store/groups.ts';
import { PhotoStore } from '../store/photos.ts';

/** Brings the groups of these contents up to date. */
type Refresh = (contentIds: number[]) => Promise<void>;

export class UserDecisions implements Decisions {
  readonly #db: Database;
  readonly #refresh: Refresh;
  readonly #onChanged: () => void;
  readonly #decisions: DecisionStore;
  readonly #groups: GroupStore;
  readonly #photos: PhotoStore;
  #last: Promise<unknown> = Promise.resolve();

  constructor(db: Database, refresh: Refresh, onChanged: () => void) {
    this.#db = db;
    this.#refresh = refresh;
    this.#onChanged = onChanged;
    this.#decisions = new DecisionStore(db);
    this.#groups = new GroupStore(db);
    this.#photos = new PhotoStore(db);
  }

  choose(photoIds: number[], choice: Suggestion | null): Promise<void> {
    return this.#decide(() => {
      const photos = this.#byIds(photoIds);
      if (choice === 'remove') return this.#remove(photos);
      for (const { id } of photos) {
        this.#decisions.forget(id, choice ? ['remove'] : ['keep', 'remove', 'duplicates', 'similar']);
        if (choice) this.#decisions.choose(id, choice);
      }
      return photos;
    });
  }

  makeKeeper(groupId: number, photoId: number): Promise<void> {
    return this.#decide(() => {
      const { kind, fileIds } = this.#group(groupId);
      if (!fileIds.includes(photoId)) throw new UserError('That photo is no longer in this group.');
      for (const id of fileIds) this.#decisions.forget(id, id === photoId ? [kind, 'remove'] : [kind]);
      this.#decisions.choose(photoId, kind);
      return this.#byIds([photoId]);
    });
  }

  async dismiss(what: Parameters<Decisions['dismiss']>[0]): Promise<number> {
    let dismissalId = 0;
    await this.#decide(() => {
      const photos = this.#byIds(
        'paths' in what
          ? what.paths.map((path) => this.#byPath(path).id)
          : 'photoIds' in what
            ? what.photoIds
            : this.#group(what.groupId).fileIds,
      );
      if (photos.length < 2) throw new UserError('It takes at least two different files to not be duplicates.');
      dismissalId = this.#decisions.dismiss(photos.map(({ id }) => id));
      return photos;
    });
    return dismissalId;
  }

  undismiss(dismissalId: number): Promise<void> {
    return this.#decide(() => this.#decisions.undismiss(dismissalId));
  }

  /**
   * Records a decision, or nothing of it, and shows it in the groups of the contents that it returns.
   * Decisions take turns, so that each is checked against groups that show the one before.
   */
  #decide(record: () => { contentId: number }[]): Promise<void> {
    const decision = this.#last.then(async () => {
      const affected = this.#db.transaction(record).immediate();
      await this.#refresh(affected.map(({ contentId }) => contentId));
      this.#onChanged();
    });
    this.#last = decision.catch(() => undefined); // its own caller gets the failure
    return decision;
  }

  /** Ties each choice to a picture that stays, and with it the earlier choices in the same group. */
  #remove(photos: Photo[]): Photo[] {
    const going = new Set(photos.map(({ id }) => id));
    const groupIds = new Set<number>();
    for (const photo of photos) {
      const own = this.#groups.idsOfFile(photo.id);
      if (photo.protected) throw new UserError(`${photo.path} is in a protected folder.`);
      if (photo.offline) throw new UserError(`${photo.path} is offline.`);
      if (own.length === 0) throw new UserError(`${photo.path} is in no group, so nothing would stay for it.`);
      for (const id of own) groupIds.add(id);
    }
    // A file in both kinds of group is removed as a duplicate, so that kind has the last word.
    const groups = [...groupIds].map((id) => this.#group(id));
    for (const { id: groupId } of groups.sort(
      (a, b) => Number(a.kind === 'duplicates') - Number(b.kind === 'duplicates'),
    )) {
      const members = this.#groups.members(groupId);
      const stayerIds = members.filter((member) => member.suggestion === 'keep' && !going.has(member.fileId));
      const stayer = this.#byIds(stayerIds.map(({ fileId }) => fileId)).find(
        ({ offline, facts }) => !offline && !facts.damaged,
      );
      if (!stayer)
        throw new UserError('A whole photo that is online has to stay in each group. Keep another one first.');
      for (const { fileId, suggestion, chosen } of members) {
        if (!going.has(fileId) && !(chosen && suggestion === 'remove')) continue;
        this.#decisions.forget(fileId, ['keep', 'duplicates', 'similar']);
        this.#decisions.choose(fileId, 'remove', stayer.id);
      }
      // A lapsed choice would keep it from counting as one that stays.
      this.#decisions.forget(stayer.id, ['remove']);
    }
    return photos;
  }

  #group(id: number): { id: number; kind: GroupKind; fileIds: number[] } {
    const group = this.#groups.get(id);
    if (!group) throw new UserError('That group no longer exists.');
    return { id, kind: group.kind, fileIds: this.#groups.members(id).map(({ fileId }) => fileId) };
  }

  #byIds(ids: number[]): Photo[] {
    const photos = this.#photos.byIds(ids);
    return [...new Set(ids)].map((id) => {
      const photo = photos.get(id);
      if (!photo) throw new UserError('That photo is no longer in the library.');
      return photo;
    });
  }

  #byPath(path: string): Photo {
    const photo = this.#photos.byPath(resolve(path));
    if (!photo) throw new UserError(`${path} is not a photo in the library. Scan its folder first.`);
    return photo;
  }
}
