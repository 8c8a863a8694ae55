import { UserError } from '../basics/errors.ts';
import type { Photo } from '../model/index.ts';
import { LAPSES } from '../model/reasons/index.ts';
import type { MemberRow } from '../store/groups.ts';
import { canStay, isLocked, REMOVALS, type Step } from './step.ts';

type ShotFile = MemberRow & { photo: Photo };
/** The file that stands for it comes first. */
type Shot = ShotFile[];

/** Keeps and rejects the shots of one group of similar shots, within one step. */
export class Culling {
  readonly #step: Step;
  readonly #marksAcrossDrives: boolean;
  readonly #members: MemberRow[];
  /** In time order. */
  readonly #shots: Shot[];
  readonly #shotOf: Map<number, Shot>;
  readonly #rejected: Set<Shot>;

  constructor(step: Step, groupId: number, marksAcrossDrives: boolean) {
    this.#step = step;
    this.#marksAcrossDrives = marksAcrossDrives;
    this.#members = step.stores.groups.files(groupId);
    const photos = step.photos(this.#members.map(({ fileId }) => fileId));
    const files = this.#members.map((member, index) => ({ ...member, photo: photos[index] }));
    this.#shots = [...Map.groupBy(files, ({ shotId, fileId }) => shotId ?? fileId).values()];
    this.#shotOf = new Map(this.#shots.flatMap((shot) => shot.map(({ fileId }) => [fileId, shot])));
    this.#rejected = new Set(this.#shots.filter((shot) => shot.some(({ suggestion }) => suggestion === 'remove')));
  }

  /** Takes back the rejection of the shot that has this file, and gives the file that stands for it. */
  restore(fileId: number): number {
    const shot = this.#shotWith(fileId);
    for (const { fileId, suggestion, kept } of shot) {
      if (suggestion === 'remove' || LAPSES.includes(kept?.code)) this.#step.end(fileId, REMOVALS);
    }
    this.#rejected.delete(shot);
    return shot[0].fileId;
  }

  /** Rejects the shots that have these files. An edit goes only `withEdits`, or if it is one of them. */
  reject(fileIds: number[], withEdits: boolean): void {
    const named = Map.groupBy(fileIds, (id) => this.#shotWith(id));
    const going = [...named].map(([shot, ids]): [Shot, ShotFile[]] => {
      const files = this.#filesToMark(shot, ids, withEdits);
      if (files.length > 0) return [shot, files];
      const [{ path }] = this.#step.photos(ids);
      throw new UserError(`Every file of ${path} is protected, offline or on another drive, so none can be marked.`);
    });
    this.#mark(new Map(going));
  }

  /** Marks these files alone, in favour of another shot. */
  remove(fileIds: number[]): void {
    const named = Map.groupBy(fileIds, (id) => this.#shotWith(id));
    this.#mark(new Map([...named].map(([shot, ids]) => [shot, shot.filter(({ fileId }) => ids.includes(fileId))])));
  }

  keepOnly(fileId: number): void {
    const kept = this.#shotWith(fileId);
    this.#step.keep(this.restore(fileId));
    this.#rejectAll(this.#shots.filter((shot) => shot !== kept));
  }

  /** Rejects all but the suggested shot and those that the user chose to keep. False if that shot can't stay for them. */
  keepSharpest(): boolean {
    const keeper = this.#shots.find(([head]) => head.relation === 'keeper');
    if (!keeper?.some(({ photo }) => canStay(photo))) return false;
    const isKept = ([{ chosen, suggestion }]: Shot): boolean => chosen && suggestion === 'keep';
    this.#rejectAll(this.#shots.filter((shot) => shot !== keeper && !isKept(shot)));
    return true;
  }

  keepAll(): void {
    for (const [{ fileId }] of this.#shots) this.#step.keep(this.restore(fileId));
  }

  /** It leaves the shots of which nothing can be marked. */
  #rejectAll(shots: Shot[]): void {
    const going = shots.map((shot): [Shot, ShotFile[]] => [shot, this.#filesToMark(shot, [shot[0].fileId], false)]);
    this.#mark(new Map(going.filter(([, files]) => files.length > 0)));
  }

  /** A file on another drive than those that the user named may be a backup. */
  #filesToMark(shot: Shot, namedIds: number[], withEdits: boolean): ShotFile[] {
    const named = shot.filter(({ fileId }) => namedIds.includes(fileId));
    const isBackup = ({ device }: ShotFile): boolean =>
      !this.#marksAcrossDrives && !named.some((file) => file.device === device);
    return shot.filter(
      (file) => !isLocked(file.photo) && !isBackup(file) && (file.role !== 'edit' || withEdits || named.includes(file)),
    );
  }

  /** Each goes in favour of the nearest shot in time that stays, which shares its group however a scene is split. */
  #mark(going: Map<Shot, ShotFile[]>): void {
    for (const shot of going.keys()) this.#rejected.add(shot);
    const stayers = this.#shots.flatMap((shot, place) => {
      const file = this.#rejected.has(shot) ? undefined : shot.find(({ photo }) => canStay(photo));
      return file ? { place, fileId: file.fileId } : [];
    });
    if (going.size > 0 && stayers.length === 0)
      throw new UserError('A whole shot that is online has to stay. Keep another one first.');
    this.#shots.forEach((shot, place) => {
      const fileIds = going.get(shot)?.map(({ fileId }) => fileId);
      if (!fileIds) return;
      const stayer = stayers.reduce((a, b) => (Math.abs(b.place - place) < Math.abs(a.place - place) ? b : a));
      this.#step.markFor(stayer.fileId, [...fileIds, ...this.#markedFor(shot)], this.#members);
      this.restore(stayer.fileId);
    });
  }

  /** The files of other rejected shots that go in favour of this one. */
  #markedFor(shot: Shot): number[] {
    return this.#members
      .filter(({ suggestion, ofId }) => suggestion === 'remove' && this.#shotOf.get(ofId ?? 0) === shot)
      .map(({ fileId }) => fileId)
      .filter((fileId) => this.#rejected.has(this.#shotWith(fileId)));
  }

  #shotWith(fileId: number): Shot {
    const shot = this.#shotOf.get(fileId);
    if (!shot) throw new UserError('That photo is no longer in this group.');
    return shot;
  }
}
