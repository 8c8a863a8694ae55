/**
 * The tables that a scan can't make again. Each needs a primary key, and must refer to no table outside this list.
 * They have a second copy beside the library, from which a damaged one is healed.
 */
export const LASTING_TABLES = [
  'settings',
  'folders',
  'protected_folders',
  'decisions',
  'decision_steps',
  'cleanups',
  'journal',
  'written_sidecars',
  'removed_folders',
  'imports',
  'imported_files',
  // In format 1, the decisions.
  'choices',
  'dismissals',
  'dismissed_files',
];
