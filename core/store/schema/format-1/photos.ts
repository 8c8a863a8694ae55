/** Format 1: folders, files, their contents, and what comparing them showed. */
export const PHOTO_TABLES = `
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE folders (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  path TEXT NOT NULL UNIQUE,
  device TEXT, -- at its last scan
  offline INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE protected_folders (path TEXT PRIMARY KEY) WITHOUT ROWID;

-- One row for each distinct run of bytes. Ids only grow, so that a new content is matched against the lower ones.
CREATE TABLE contents (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  hash TEXT NOT NULL UNIQUE, -- SHA-256, in hex
  facts TEXT NOT NULL, -- JSON
  sharpness REAL NOT NULL,
  matched INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX content_ids ON contents (id); -- to list them without reading the facts
CREATE INDEX contents_unmatched ON contents (id) WHERE NOT matched;

-- Apart, so that reading all the vectors reads nothing else.
CREATE TABLE vectors (content_id INTEGER PRIMARY KEY REFERENCES contents ON DELETE CASCADE, vector BLOB NOT NULL);
CREATE TABLE descriptions (
  content_id INTEGER PRIMARY KEY REFERENCES contents ON DELETE CASCADE,
  features BLOB NOT NULL,
  thumbnail BLOB NOT NULL -- JPEG
);

-- One row for each file that was looked at. It keeps its id when the file moves. A photo has a content and a
-- skipped file has a reason. A file with neither is no picture, or waits to be described again. A photo that
-- can't be read just now has both, and is offline.
CREATE TABLE files (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  folder_id INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
  path TEXT NOT NULL UNIQUE,
  size INTEGER NOT NULL,
  modified_at REAL NOT NULL, -- milliseconds
  changed_at REAL NOT NULL DEFAULT 0, -- its ctime when it was read; 0 has the next scan read it again
  device TEXT NOT NULL,
  inode TEXT NOT NULL,
  links INTEGER NOT NULL DEFAULT 1, -- hard links: removing one of several frees nothing
  date TEXT NOT NULL, -- the capture time, or else the file's, as local ISO 8601
  offline INTEGER NOT NULL DEFAULT 0,
  companions TEXT, -- JSON, or NULL without any
  companions_stamp TEXT, -- their names, sizes and times, so that unchanged ones are not read again
  content_id INTEGER REFERENCES contents,
  skip_reason TEXT
);
CREATE INDEX files_by_content ON files (content_id);
CREATE INDEX files_by_folder ON files (folder_id, path);
CREATE INDEX files_by_inode ON files (inode);
CREATE INDEX photos_by_date ON files (date) WHERE content_id IS NOT NULL;
CREATE INDEX photos_by_folder ON files (folder_id) WHERE content_id IS NOT NULL;
CREATE INDEX photos_offline ON files (content_id) WHERE content_id IS NOT NULL AND offline;
CREATE INDEX files_skipped ON files (path, offline, content_id) WHERE skip_reason IS NOT NULL;

CREATE TABLE pairs (
  first_id INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
  second_id INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
  verdict TEXT NOT NULL, -- JSON
  PRIMARY KEY (first_id, second_id),
  CHECK (first_id < second_id)
) WITHOUT ROWID;
CREATE INDEX pairs_by_second ON pairs (second_id);
`;
