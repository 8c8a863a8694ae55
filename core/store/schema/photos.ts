/** Format 1: folders, files, their contents, and what comparing them showed. */
export const PHOTO_TABLES = `
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE folders (id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE);
CREATE TABLE protected_folders (path TEXT PRIMARY KEY) WITHOUT ROWID;

-- One row for each distinct run of bytes. Ids only grow, so that a new content is matched against the lower ones.
CREATE TABLE contents (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  hash TEXT NOT NULL UNIQUE, -- SHA-256, in hex
  facts TEXT NOT NULL, -- JSON
  sharpness REAL NOT NULL,
  matched INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX contents_unmatched ON contents (id) WHERE NOT matched;

-- Apart, so that reading all the vectors reads nothing else.
CREATE TABLE vectors (content_id INTEGER PRIMARY KEY REFERENCES contents ON DELETE CASCADE, vector BLOB NOT NULL);
CREATE TABLE descriptions (
  content_id INTEGER PRIMARY KEY REFERENCES contents ON DELETE CASCADE,
  features BLOB NOT NULL,
  thumbnail BLOB NOT NULL -- JPEG
);

-- One row for each photo or skipped file. It keeps its id when the file moves.
CREATE TABLE files (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  folder_id INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
  path TEXT NOT NULL UNIQUE,
  size INTEGER NOT NULL,
  modified_at REAL NOT NULL, -- milliseconds
  device TEXT NOT NULL,
  inode TEXT NOT NULL,
  links INTEGER NOT NULL DEFAULT 1, -- hard links: removing one of several frees nothing
  date TEXT NOT NULL, -- the capture time, or else the file's, as local ISO 8601
  offline INTEGER NOT NULL DEFAULT 0,
  companions TEXT, -- JSON, or NULL without any
  content_id INTEGER REFERENCES contents, -- NULL when skipped
  skip_reason TEXT
);
CREATE INDEX files_by_content ON files (content_id);

CREATE TABLE pairs (
  first_id INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
  second_id INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
  verdict TEXT NOT NULL, -- JSON
  PRIMARY KEY (first_id, second_id),
  CHECK (first_id < second_id)
) WITHOUT ROWID;
CREATE INDEX pairs_by_second ON pairs (second_id);
`;
