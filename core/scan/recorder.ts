import { dirname } from 'node:path';
import { localDate } from '../basics/dates.ts';
import { readAttributes } from '../disk/attributes.ts';
import { readCompanion } from '../folders/companions.ts';
import { ContentStore } from '../store/contents.ts';
import type { Database } from '../store/database.ts';
import { FileStore, type FileRecord } from '../store/files.ts';
import { FolderStore } from '../store/folders.ts';
import { VideoStore } from '../store/videos.ts';
import type { Examination } from './examiner.ts';
import { sameSizeAndDate, type Arrival, type Identities } from './identities.ts';
import type { ProtectionFollower } from './protection.ts';

export interface Examined extends Arrival {
  examination: Examination;
}

type Outcome = Pick<FileRecord, 'contentId' | 'skipReason' | 'date' | 'offline' | 'changedAt'>;

/** Writes what a scan finds into the library. */
export class Recorder {
  /** Whether a photo or a skipped file came, went or changed. */
  changed = false;
  /** Whether a content may have lost its last file. */
  orphaned = false;
  /** Files that were changing, and whose records are left as they are. */
  readonly unsettled = new Set<string>();
  readonly #db: Database;
  readonly #files: FileStore;
  readonly #contents: ContentStore;
  readonly #folders: FolderStore;
  readonly #identities: Identities;
  readonly #protection: ProtectionFollower;
  #described = 0;

  constructor(db: Database, identities: Identities, protection: ProtectionFollower) {
    this.#db = db;
    this.#files = new FileStore(db);
    this.#contents = new ContentStore(db);
    this.#folders = new FolderStore(db);
    this.#identities = identities;
    this.#protection = protection;
  }

  /** In one transaction, so that a content is never without its file. Gives the number of new contents. */
  record(batch: Examined[]): number {
    this.#described = 0;
    const surroundings = batch.map((file) => ({ companions: companionsOf(file), attributes: attributesOf(file) }));
    this.#db
      .transaction(() => {
        // Another process may have removed a folder meanwhile.
        const folderIds = new Set(this.#folders.roots().map((root) => root.id));
        batch.forEach((file, index) => folderIds.has(file.entry.folderId) && this.#record(file, surroundings[index]));
      })
      .immediate();
    return this.#described;
  }

  #record(
    { entry, previous, examination }: Examined,
    surroundings: Pick<FileRecord, 'companions' | 'attributes'>,
  ): void {
    if (examination.kind === 'unsettled') return void this.unsettled.add(entry.path);
    const outcome: Outcome = {
      contentId: null,
      skipReason: 'reason' in examination ? JSON.stringify(examination.reason) : null,
      date: localDate(entry.modifiedAt),
      offline: 0,
      changedAt: examination.kind === 'unreadable' ? 0 : entry.changedAt,
    };
    if (examination.kind === 'video') new VideoStore(this.#db).add(examination.hash, examination.facts);
    if (examination.kind === 'photo' || examination.kind === 'video') {
      let content = this.#contents.byHash(examination.hash);
      if ((!content || content.outdated) && examination.kind === 'photo' && examination.description) {
        content = this.#contents.save(examination.hash, examination.description);
        if ('vector' in examination.description) this.#described++;
        this.changed = true;
      }
      if (!content) return void this.unsettled.add(entry.path);
      Object.assign(outcome, { contentId: content.id, date: content.date ?? outcome.date });
    }

    // Describing an identical file anew may have given this one another content since it was listed.
    const record = previous
      ? (this.#files.byId(previous.id) ?? previous)
      : this.#identities.claim(entry, outcome.contentId);
    if (record && examination.kind === 'untouched') {
      Object.assign(outcome, { contentId: record.contentId, skipReason: record.skipReason, date: record.date });
    }
    // A photo that can't be read just now, and shows no sign of change, keeps its description.
    const isOutOfReach =
      examination.kind === 'unreadable' && record?.contentId && (entry.isUnreachable || sameSizeAndDate(record, entry));
    if (isOutOfReach) Object.assign(outcome, { contentId: record.contentId, date: record.date, offline: 1 });

    const state = isOutOfReach && entry.isUnreachable ? record : { ...entry, ...surroundings };
    const saved = this.#files.save({ ...state, ...outcome, id: record?.id ?? null });
    this.changed ||= saved && (isListed(outcome) || (record !== undefined && isListed(record)));
    this.orphaned ||= Boolean(record?.contentId) && record?.contentId !== outcome.contentId;
    if (record?.path !== entry.path) this.#protection.arrived(entry.path, record?.path);
  }
}

/** Whether the user sees it anywhere. */
export function isListed({ contentId, skipReason }: Pick<FileRecord, 'contentId' | 'skipReason'>): boolean {
  return contentId !== null || skipReason !== null;
}

/** Giving a file an attribute changes its ctime, so a scan meets it again. */
function attributesOf({ entry, examination }: Examined): string | null {
  const attributes = entry.problem || examination.kind === 'no-picture' ? [] : readAttributes(entry.path);
  return attributes.length > 0 ? JSON.stringify(attributes) : null;
}

function companionsOf({ entry, previous }: Examined): string | null {
  if (!entry.companionNames) return null;
  if (previous?.companionsStamp === entry.companionsStamp) return previous.companions;
  return JSON.stringify(entry.companionNames.map((name) => readCompanion(dirname(entry.path), name)));
}
