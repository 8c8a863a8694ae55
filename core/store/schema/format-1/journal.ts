/** Format 1: the journal of clean-ups. */
export const JOURNAL_TABLES = `
CREATE TABLE cleanups (id INTEGER PRIMARY KEY AUTOINCREMENT, at INTEGER NOT NULL);

-- One row for each photo or companion that a clean-up moves, written before the move.
CREATE TABLE journal (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  cleanup_id INTEGER NOT NULL REFERENCES cleanups,
  photo_entry_id INTEGER REFERENCES journal ON DELETE SET NULL, -- of a companion, the photo that it went with
  state TEXT NOT NULL, -- 'removed', 'restored' or 'emptied'; on the way there 'removing', 'restoring' or 'emptying'
  folder TEXT NOT NULL, -- the added folder
  path TEXT NOT NULL, -- where it was
  bin TEXT NOT NULL, -- the clean-up's own folder in Recently Removed or in a quarantine
  held_at TEXT NOT NULL, -- where it is, inside the bin
  hash TEXT NOT NULL,
  bytes INTEGER NOT NULL, -- what emptying it frees
  photo TEXT -- JSON: its row of files, and the file that stayed for it; NULL for a companion
);
CREATE INDEX journal_by_cleanup ON journal (cleanup_id);
CREATE INDEX journal_by_photo ON journal (photo_entry_id) WHERE photo_entry_id IS NOT NULL;
CREATE INDEX journal_by_hash ON journal (hash);
CREATE INDEX journal_by_state ON journal (state, bin);

-- Contents that no file may have now, but which must not be pruned: Recently Removed shows their thumbnails,
-- and undo brings them back without describing them again.
CREATE VIEW held_contents (content_id) AS
  SELECT contents.id FROM journal JOIN contents USING (hash)
  WHERE state IN ('removing', 'removed', 'restoring', 'emptying');
`;
