import { basename } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import type { Group, GroupFilter, Groups, Member, Page, Range, Totals, Transform } from '../model/index.ts';
import { memberWords } from '../model/reasons/index.ts';
import { IDENTITY } from '../model/transform.ts';
import type { Verdict } from '../model/verdict.ts';
import type { Database } from '../store/database.ts';
import { GroupStore, type MemberRow } from '../store/groups.ts';
import { PhotoStore } from '../store/photos.ts';

const CSV_COLUMNS = [
  'group',
  'kind',
  'name',
  'path',
  'relation',
  'of',
  'suggestion',
  'reason',
  'width',
  'height',
  'bytes',
];

/** Gives the verdict on two contents, and works it out if none is stored. */
type Compare = (firstId: number, secondId: number) => Promise<Verdict>;

export class GroupQueries implements Groups {
  readonly #compare: Compare;
  readonly #groups: GroupStore;
  readonly #photos: PhotoStore;

  constructor(db: Database, compare: Compare) {
    this.#compare = compare;
    this.#groups = new GroupStore(db);
    this.#photos = new PhotoStore(db);
  }

  totals(): Totals {
    return this.#groups.totals();
  }

  ids(filter: GroupFilter): number[] {
    return this.#groups.ids(filter);
  }

  get(ids: number[], memberLimit: number): Group[] {
    return ids.flatMap((id) => {
      const group = this.#groups.get(id);
      if (!group) return [];
      return { ...group, members: this.#withPhotos(this.#groups.members(id, { offset: 0, limit: memberLimit })) };
    });
  }

  members(groupId: number, range: Range): Page<Member> {
    return {
      total: this.#groups.get(groupId)?.size ?? 0,
      items: this.#withPhotos(this.#groups.members(groupId, range)),
    };
  }

  idOf(photoId: number, kind: Group['kind']): number | undefined {
    return this.#groups.idsOfFile(photoId).find((id) => this.#groups.get(id)?.kind === kind);
  }

  async transform(fromPhotoId: number, toPhotoId: number): Promise<Transform | null> {
    const photos = this.#photos.byIds([fromPhotoId, toPhotoId]);
    const [from, to] = [fromPhotoId, toPhotoId].map((id) => photos.get(id)?.contentId);
    if (from === undefined || to === undefined) return null;
    if (from === to) return IDENTITY;
    const verdict = await this.#compare(to, from);
    return verdict.relation === 'unrelated' ? null : verdict.transform;
  }

  export(format: 'json' | 'csv'): string {
    const groups = this.#groups.all().map(({ photos, ...group }) => ({
      ...group,
      photos: photos.map((photo) => ({ ...photo, reason: memberWords(photo), code: photo.reasons[0].code })),
    }));
    if (format === 'json') return JSON.stringify({ groups });
    const rows = groups.flatMap(({ id, kind, photos }) =>
      photos.map((photo) => ({ group: id, kind, name: basename(photo.path), ...photo })),
    );
    return stringify(rows, { columns: CSV_COLUMNS, header: true, escape_formulas: true });
  }

  #withPhotos(rows: MemberRow[]): Member[] {
    const photos = this.#photos.byIds(rows.map(({ fileId }) => fileId));
    return rows.flatMap(({ fileId, ofId, ofPath, relation, suggestion, chosen, reasons, kept }) => {
      const photo = photos.get(fileId);
      const of = ofId === null || ofPath === null ? null : { id: ofId, path: ofPath };
      return photo ? { photo, relation, of, suggestion, chosen: chosen === 1, reasons, kept } : [];
    });
  }
}
