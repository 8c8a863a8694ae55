/** Protection follows a folder, offline photos outlast an exclusion, and the lasting tables have a second copy. */
export const PROTECTION_AND_COPY = `
ALTER TABLE protected_folders ADD COLUMN stamp TEXT; -- of its directory, when it was last seen
ALTER TABLE protected_folders ADD COLUMN followed INTEGER NOT NULL DEFAULT 0; -- it has left, and is protected where it went
UPDATE protected_folders SET followed = NOT EXISTS (
  SELECT 1 FROM files WHERE files.path > protected_folders.path AND files.path < protected_folders.path || char(0x10ffff)
);

-- Files that turned up while a protected folder could not be found.
CREATE TABLE maybe_protected (
  file_id INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
  folder TEXT NOT NULL REFERENCES protected_folders ON DELETE CASCADE,
  PRIMARY KEY (file_id, folder)
) WITHOUT ROWID;
CREATE INDEX maybe_protected_by_folder ON maybe_protected (folder);
CREATE TRIGGER doubt_lifted AFTER DELETE ON maybe_protected BEGIN
  INSERT INTO stale_contents SELECT content_id FROM files WHERE id = old.file_id AND content_id IS NOT NULL
  ON CONFLICT DO NOTHING;
END;

-- Photos that were excluded while offline. No scan could find them again if the exclusion were taken back.
CREATE TABLE excluded_photos (
  id INTEGER PRIMARY KEY,
  folder_id INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
  content_id INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
  record TEXT NOT NULL -- JSON: its record, with the path from the added folder
);
CREATE INDEX excluded_photos_by_content ON excluded_photos (content_id);

DROP VIEW held_contents;
CREATE VIEW held_contents (content_id) AS
  SELECT contents.id FROM journal JOIN contents USING (hash)
  WHERE state IN ('removing', 'removed', 'restoring', 'emptying')
  UNION ALL SELECT content_id FROM excluded_photos;

-- Changes with every write to a lasting table, here and in the second copy. Where the two differ, the copy is behind.
CREATE TABLE copy_token (token INTEGER NOT NULL);
INSERT INTO copy_token VALUES (random());
`;
