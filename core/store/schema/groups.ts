/** Format 1: the groups, which can always be worked out again, and the user's decisions, which cannot. */
export const GROUP_TABLES = `
CREATE TABLE groups (
  id INTEGER PRIMARY KEY, -- derived from the keeper's file id, so that it outlives a regrouping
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
  PRIMARY KEY (group_id, position)
) WITHOUT ROWID;
CREATE INDEX members_by_file ON members (file_id);
`;
