import { basename } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import type { Group, GroupFilter, Groups, Member, Page, Range, Shot, Totals, Transform } from '../model/index.ts';
import { memberWords, type Obstacle } from '../model/reasons/index.ts';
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
      const keeper = group && this.#groups.keeperOf(id);
      if (!group || !keeper) return [];
      const rows = this.#groups.members(id, { offset: 0, limit: memberLimit });
      const [first, ...members] = this.#withPhotos(id, [keeper, ...rows]);
      return { ...group, keeper: first, members };
    });
  }

  members(groupId: number, range: Range): Page<Member> {
    return {
      total: this.#groups.get(groupId)?.size ?? 0,
      items: this.#withPhotos(groupId, this.#groups.members(groupId, range)),
    };
  }

  idOf(photoId: number, kind: Group['kind']): number | undefined {
    return this.#groups.idOf(photoId, kind);
  }

  placeOf(groupId: number, photoId: number): number | undefined {
    return this.#groups.placeOf(groupId, photoId);
  }

  obstacles(kind: Group['kind']): Obstacle[] {
    return this.#groups.obstacles(kind);
  }

  async transform(fromPhotoId: number, toPhotoId: number): Promise<Transform | null> {
    const photos = this.#photos.byIds([fromPhotoId, toPhotoId]);
    const [from, to] = [fromPhotoId, toPhotoId].map((id) => photos.get(id)?.contentId);
    if (from === undefined || to === undefined) return null;
    if (from === to) return IDENTITY;
    const verdict = await this.#compare(to, from);
    return verdict.relation === 'unrelated' ? null : verdict.transform;
  }

  export(format: 'json' | 'csv', filter?: GroupFilter): string {
    const groups = this.#groups.all(filter && this.ids(filter)).map(({ photos, ...group }) => ({
      ...group,
      photos: photos.map((photo) => ({ ...photo, reason: memberWords(photo), code: photo.reasons[0].code })),
    }));
    if (format === 'json') return JSON.stringify({ groups });
    const rows = groups.flatMap(({ id, kind, photos }) =>
      photos.map((photo) => ({ group: id, kind, name: basename(photo.path), ...photo })),
    );
    return stringify(rows, { columns: CSV_COLUMNS, header: true, escape_formulas: true });
  }

  #withPhotos(groupId: number, rows: MemberRow[]): Member[] {
    const shotIds = rows.filter(({ role }) => role).map(({ fileId }) => fileId);
    const others = shotIds.length > 0 ? this.#groups.otherFilesOf(groupId, shotIds) : [];
    const othersOf = Map.groupBy(others, ({ shotId }) => shotId);
    const photos = this.#photos.byIds([...rows, ...others].map(({ fileId }) => fileId));

    function shotOf(head: MemberRow): Shot {
      const files = [head, ...(othersOf.get(head.fileId) ?? [])].flatMap(({ fileId, role, suggestion }) => {
        const photo = photos.get(fileId);
        if (!photo || !role) return [];
        const { id, contentId, path, facts } = photo;
        return { id, contentId, path, format: facts.format, role, marked: suggestion === 'remove' };
      });
      return { files, rejected: files.some(({ marked }) => marked) };
    }

    return rows.flatMap((row) => {
      const { fileId, ofId, ofPath, relation, suggestion, chosen, reasons, kept, role } = row;
      const photo = photos.get(fileId);
      const of = ofId === null || ofPath === null ? null : { id: ofId, path: ofPath };
      return photo ? { photo, relation, of, suggestion, chosen, reasons, kept, shot: role && shotOf(row) } : [];
    });
  }
}
