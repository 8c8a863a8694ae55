import { GROUP_TABLES } from './groups.ts';
import { JOURNAL_TABLES } from './journal.ts';
import { PHOTO_TABLES } from './photos.ts';

/** Migration N takes a library from format N to N + 1. A released migration is never edited. */
export const MIGRATIONS: readonly string[] = [PHOTO_TABLES + GROUP_TABLES + JOURNAL_TABLES];
