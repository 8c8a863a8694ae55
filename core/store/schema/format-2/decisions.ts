/** The user's decisions in one table, with the history that undoes them, and groups that know their shots. */
export const DECISIONS = `
CREATE TABLE decision_steps (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at INTEGER NOT NULL,
  action TEXT NOT NULL, -- JSON: a code with its parameters
  file_id INTEGER NOT NULL, -- with group_kind, where the window shows it
  group_kind TEXT NOT NULL
);

-- A decision is never overwritten: a later step ends it. So undo deletes what its step made, and revives what it ended.
-- Decisions outlive the rows of files and contents. The file id, or failing that the path, tells identical files apart.
CREATE TABLE decisions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL, -- a DecisionKind
  hash TEXT NOT NULL,
  file_id INTEGER NOT NULL,
  path TEXT NOT NULL,
  sole INTEGER NOT NULL, -- whether no other file has had this content since
  detail TEXT, -- its meaning depends on the kind: see Decision
  made_by INTEGER NOT NULL, -- the step, which may have left the history
  ended_by INTEGER
);
CREATE INDEX decisions_by_hash ON decisions (hash);
CREATE INDEX decisions_by_path ON decisions (path);
CREATE INDEX decisions_by_step ON decisions (made_by);
CREATE INDEX decisions_ended ON decisions (ended_by) WHERE ended_by IS NOT NULL;
CREATE INDEX removals_by_stayer ON decisions (detail) WHERE kind = 'remove';

INSERT INTO decisions (kind, hash, file_id, path, sole, detail, made_by)
  SELECT iif(choice IN ('keep', 'remove'), choice, 'keeper-' || choice), hash, file_id, path, sole, stays_hash, 0
  FROM choices ORDER BY sequence;
INSERT INTO decisions (kind, hash, file_id, path, sole, detail, made_by)
  SELECT 'apart', hash, file_id, path, 0, file_id, dismissal_id FROM dismissed_files;
-- A dismissal goes by the number of its step, so new steps begin after the old dismissals.
INSERT INTO sqlite_sequence SELECT 'decision_steps', coalesce(max(id), 0) FROM dismissals;
DROP TABLE choices;
DROP TABLE dismissed_files;
DROP TABLE dismissals;

-- Tagging the photo that stays changes its hash, and leaves the picture that the user saw.
CREATE TRIGGER stayer_tagged AFTER UPDATE OF content_id ON files WHEN old.content_id != new.content_id
BEGIN
  UPDATE decisions SET detail = (SELECT hash FROM contents WHERE id = new.content_id)
  WHERE kind = 'remove' AND detail = (SELECT hash FROM contents WHERE id = old.content_id)
    AND NOT EXISTS (SELECT 1 FROM files WHERE content_id = old.content_id)
    AND (SELECT thumbnail FROM descriptions WHERE content_id = old.content_id)
      = (SELECT thumbnail FROM descriptions WHERE content_id = new.content_id);
END;

ALTER TABLE contents DROP COLUMN sharpness; -- a better measure is among the facts
ALTER TABLE groups ADD COLUMN reviewed INTEGER NOT NULL DEFAULT 0;
-- A group of similar shots lists the file that stands for each shot, and after all those the shots' other files.
ALTER TABLE members ADD COLUMN shot_id INTEGER; -- of such another file, the file that stands for its shot
ALTER TABLE members ADD COLUMN role TEXT; -- what a file is within its shot
UPDATE members SET role = 'original' WHERE group_id IN (SELECT id FROM groups WHERE kind = 'similar');
CREATE INDEX members_kept ON members (kept ->> 'code') WHERE kept IS NOT NULL;
`;
