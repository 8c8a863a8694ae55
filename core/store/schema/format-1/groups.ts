/** An upsert, since a trigger's own OR IGNORE gives way to the conflict clause of the statement that fired it. */
const markStale = (contentId: string): string =>
  `INSERT INTO stale_contents SELECT ${contentId} WHERE ${contentId} IS NOT NULL ON CONFLICT DO NOTHING;`;

const markPairStale = (row: 'old' | 'new'): string => markStale(`${row}.first_id`) + markStale(`${row}.second_id`);

/** No mark outlives, even until the next regrouping, the content that it was made for or the file that stays for it. */
const LEAVE_GROUPS = `
  DELETE FROM groups WHERE id IN (
    SELECT group_id FROM members WHERE of_file_id = old.id
    UNION SELECT group_id FROM members WHERE file_id = old.id AND position = 0
  );
  DELETE FROM members WHERE file_id = old.id;`;

/** Format 1: the groups, which can always be worked out again, and the user's decisions, which cannot. */
export const GROUP_TABLES = `
CREATE TABLE groups (
  id INTEGER PRIMARY KEY, -- derived from its lowest file id, so that it outlives a regrouping
  kind TEXT NOT NULL,
  date TEXT NOT NULL,
  marked INTEGER NOT NULL,
  gain INTEGER NOT NULL -- the bytes that removing the marked files would free
);

CREATE TABLE members (
  group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
  position INTEGER NOT NULL, -- the keeper is 0
  file_id INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
  relation TEXT NOT NULL,
  of_file_id INTEGER, -- the file that stays for this one; NULL for the keeper
  suggestion TEXT NOT NULL, -- 'keep' or 'remove', the user's choice included
  chosen INTEGER NOT NULL, -- whether the user chose it
  reason TEXT NOT NULL,
  name TEXT NOT NULL DEFAULT '', -- the file's name in lower case, which SQLite can do only for ASCII
  PRIMARY KEY (group_id, position)
) WITHOUT ROWID;
CREATE INDEX members_by_file ON members (file_id);
CREATE INDEX members_by_stayer ON members (of_file_id);

-- Decisions hang on a hash, and outlive the rows of files and contents. The file id, or failing that the path,
-- tells identical files apart.
CREATE TABLE choices (
  sequence INTEGER PRIMARY KEY,
  hash TEXT NOT NULL,
  file_id INTEGER NOT NULL,
  path TEXT NOT NULL,
  choice TEXT NOT NULL, -- 'keep', 'remove', or the kind of group that the file was made the keeper of
  sole INTEGER NOT NULL, -- whether no other file has had this content since
  stays_hash TEXT, -- for 'remove': the picture that the user saw staying
  UNIQUE (hash, file_id, choice)
);

CREATE TABLE dismissals (id INTEGER PRIMARY KEY AUTOINCREMENT);
CREATE TABLE dismissed_files (
  hash TEXT NOT NULL,
  dismissal_id INTEGER NOT NULL REFERENCES dismissals ON DELETE CASCADE,
  file_id INTEGER NOT NULL,
  path TEXT NOT NULL,
  PRIMARY KEY (hash, dismissal_id, file_id)
) WITHOUT ROWID;
CREATE INDEX dismissed_files_by_dismissal ON dismissed_files (dismissal_id);

-- The contents whose groups have to be formed again.
CREATE TABLE stale_contents (content_id INTEGER PRIMARY KEY);

CREATE TRIGGER file_added AFTER INSERT ON files BEGIN ${markStale('new.content_id')} END;
CREATE TRIGGER file_deleted BEFORE DELETE ON files BEGIN ${markStale('old.content_id')} ${LEAVE_GROUPS} END;
CREATE TRIGGER file_rewritten AFTER UPDATE OF content_id ON files WHEN old.content_id IS NOT new.content_id
BEGIN ${markStale('old.content_id')} ${markStale('new.content_id')} ${LEAVE_GROUPS} END;
CREATE TRIGGER file_changed AFTER UPDATE ON files
WHEN (old.path, old.modified_at, old.device, old.inode, old.links, old.date, old.offline, old.companions)
  IS NOT (new.path, new.modified_at, new.device, new.inode, new.links, new.date, new.offline, new.companions)
BEGIN ${markStale('new.content_id')} END;

CREATE TRIGGER pair_added AFTER INSERT ON pairs BEGIN ${markPairStale('new')} END;
CREATE TRIGGER pair_changed AFTER UPDATE ON pairs BEGIN ${markPairStale('new')} END;
CREATE TRIGGER pair_deleted AFTER DELETE ON pairs BEGIN ${markPairStale('old')} END;
`;
