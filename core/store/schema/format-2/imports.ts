/** The journal of imports. Each takes its number from the clean-ups, so that undo knows which of all came last. */
export const IMPORTS = `
CREATE TABLE imports (
  id INTEGER PRIMARY KEY REFERENCES cleanups,
  source TEXT NOT NULL,
  destination TEXT NOT NULL
);

-- One row for each copy, written before it is begun, and deleted when it is taken back.
CREATE TABLE imported_files (
  id INTEGER PRIMARY KEY,
  import_id INTEGER NOT NULL REFERENCES imports,
  source TEXT NOT NULL,
  path TEXT NOT NULL,
  bytes INTEGER NOT NULL,
  folders INTEGER NOT NULL, -- how many of the folders above it were not there before the import
  settled INTEGER NOT NULL DEFAULT 0 -- whether the copy is known to be there, whole
);
CREATE INDEX imported_files_by_import ON imported_files (import_id, settled, bytes);
CREATE INDEX imported_files_unsettled ON imported_files (id) WHERE NOT settled;
`;
