/** Drives are told apart from their paths, and the journal holds more than moves. */
export const DRIVES_AND_JOURNAL = `
ALTER TABLE folders ADD COLUMN stamp TEXT; -- of its directory at the last scan
ALTER TABLE folders ADD COLUMN mount_path TEXT; -- while another drive has its path: that path

ALTER TABLE cleanups ADD COLUMN found INTEGER NOT NULL DEFAULT 0; -- known only from the manifests of its bins

-- A further state, 'lost', is for a file that left its bin by another hand.
ALTER TABLE journal ADD COLUMN folder_id INTEGER; -- the added folder, which may have been forgotten since
ALTER TABLE journal ADD COLUMN home_stamp TEXT; -- of the folder that the bin was made in
UPDATE journal SET folder_id = (SELECT id FROM folders WHERE folders.path = journal.folder);

-- A sidecar that a clean-up wrote to keep the tags of a photo that it removes. The row comes before the write.
CREATE TABLE written_sidecars (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  entry_id INTEGER REFERENCES journal ON DELETE SET NULL, -- that photo; NULL if it never moved
  path TEXT NOT NULL,
  hash TEXT NOT NULL, -- of what was written
  previous BLOB, -- the file before, or NULL if there was none
  previous_modified_at REAL
);
CREATE INDEX written_sidecars_by_entry ON written_sidecars (entry_id);

-- A folder that a clean-up emptied and removed. Undo makes it again for its files, and takes its permissions from here.
CREATE TABLE removed_folders (
  cleanup_id INTEGER NOT NULL REFERENCES cleanups ON DELETE CASCADE,
  path TEXT NOT NULL,
  mode INTEGER NOT NULL,
  PRIMARY KEY (cleanup_id, path)
) WITHOUT ROWID;
`;
