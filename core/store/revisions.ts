// Facts, descriptions and verdicts each have a version, apart from the library's format. A better rule adds a revision
// here, which says what it outdates. Those contents stay as they are, offline ones too, until a scan can read them again.
import { isDeepStrictEqual } from 'node:util';
import type { Facts } from '../model/picture.ts';
import type { Database } from './database.ts';
import { SettingsStore, type Method } from './settings.ts';

type Part = NonNullable<Facts['outdated']>;

/** Conditions on a row of `contents`. A part's version is the number of its revisions, so none is ever removed. */
const REVISIONS: Record<Part, string[]> = {
  facts: [
    // Every tag counts, a RAW file can be cut off, and noise is no sharpness.
    'true',
  ],
  description: [
    // A light picture with transparency is laid over a dark backdrop.
    `facts ->> 'extras' LIKE '%"alpha"%'`,
  ],
};

/** Statements that take back verdicts, which the next regrouping then asks for again. Until then they mark nothing. */
const VERDICT_REVISIONS = [
  // A file is marked only on proof. The thumbnails of all that was confirmed had passed for copies.
  `UPDATE pairs SET verdict = json_patch(verdict, '{"relation": "copy", "confirmed": false, "finer": null, "overlaid": null, "graded": null}')
   WHERE verdict ->> 'confirmed'`,
];

/** As `changed_at`, which no real file has: the next scan reads it, and until then it is not marked. */
export const TO_READ_AGAIN = -1;

const OUTDATED = `contents INDEXED BY contents_outdated WHERE facts ->> 'outdated' IS NOT NULL`;

/** Outdates what the library holds by older rules. */
export function applyRevisions(db: Database): void {
  const settings = new SettingsStore(db);
  const current = {
    facts: REVISIONS.facts.length,
    description: REVISIONS.description.length,
    verdicts: VERDICT_REVISIONS.length,
  };
  const parts = ['facts', 'description'] as const;
  if (isDeepStrictEqual(settings.versions(), current)) return;
  db.transaction(() => {
    for (const part of parts) {
      for (const condition of REVISIONS[part].slice(settings.versions()[part])) outdate(db, part, condition);
    }
    for (const statement of VERDICT_REVISIONS.slice(settings.versions().verdicts)) db.exec(statement);
    settings.setVersions(current);
    queueOutdated(db);
  }).immediate();
}

/** Vectors made by another model or extractor can't be compared with new ones, so they go at once. */
export function adoptMethod(db: Database, method: Method): void {
  db.transaction(() => {
    outdate(db, 'description', 'true');
    db.exec('DELETE FROM vectors; UPDATE contents SET matched = 1 WHERE NOT matched');
    new SettingsStore(db).setMethod(method);
  }).immediate();
}

/** Has the next listing find the files of outdated contents changed. Undo may have brought some back. */
export function queueOutdated(db: Database): void {
  db.prepare(
    `UPDATE files SET changed_at = ${TO_READ_AGAIN}
     WHERE content_id IN (SELECT id FROM ${OUTDATED}) AND changed_at != ${TO_READ_AGAIN} AND skip_reason IS NULL`,
  ).run();
}

/** A new description brings new facts with it. */
function outdate(db: Database, part: Part, condition: string): void {
  db.prepare(
    `UPDATE contents SET facts = json_set(facts, '$.outdated', ?)
     WHERE (${condition}) AND facts ->> 'format' != 'video' AND facts ->> 'outdated' IS NOT 'description'`,
  ).run(part);
}
