/** What surrounds a file: its extended attributes, and the Lightroom catalogues that list it. */
export const SURROUNDINGS = `
ALTER TABLE files ADD COLUMN attributes TEXT; -- JSON: a digest of each, or NULL without any
-- The next scan reads every file's companions and attributes by the new rules. It reads no photo for that.
UPDATE files SET companions_stamp = 'outdated' WHERE content_id IS NOT NULL;

CREATE TRIGGER file_tagged AFTER UPDATE OF attributes ON files
WHEN old.attributes IS NOT new.attributes AND new.content_id IS NOT NULL
BEGIN INSERT INTO stale_contents VALUES (new.content_id) ON CONFLICT DO NOTHING; END;

CREATE TABLE catalogues (
  path TEXT PRIMARY KEY,
  device TEXT NOT NULL,
  stamp TEXT, -- its size and dates when it was last read; NULL if that failed
  digest TEXT -- of its list of files
) WITHOUT ROWID;

CREATE TABLE catalogued_files (
  key TEXT NOT NULL, -- the file's path in lower case, composed, with forward slashes
  catalogue TEXT NOT NULL REFERENCES catalogues ON DELETE CASCADE,
  PRIMARY KEY (key, catalogue)
) WITHOUT ROWID;
`;
