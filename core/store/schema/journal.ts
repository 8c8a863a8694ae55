/** Format 1: the journal of clean-ups. */
export const JOURNAL_TABLES = ``;
