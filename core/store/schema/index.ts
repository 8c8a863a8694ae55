import { GROUP_TABLES } from './format-1/groups.ts';
import { JOURNAL_TABLES } from './format-1/journal.ts';
import { PHOTO_TABLES } from './format-1/photos.ts';
import { OUTDATED_CONTENTS } from './format-2/contents.ts';
import { DECISIONS } from './format-2/decisions.ts';
import { DRIVES_AND_JOURNAL } from './format-2/drives.ts';
import { LISTING } from './format-2/listing.ts';
import { IMPORTS } from './format-2/imports.ts';
import { MEMBER_REASONS } from './format-2/members.ts';
import { PROTECTION_AND_COPY } from './format-2/protection.ts';
import { SURROUNDINGS } from './format-2/surroundings.ts';
import { VIDEOS } from './format-2/videos.ts';

const FORMAT_1 = [PHOTO_TABLES, GROUP_TABLES, JOURNAL_TABLES];
const FORMAT_2 = [
  MEMBER_REASONS,
  VIDEOS,
  IMPORTS,
  DRIVES_AND_JOURNAL,
  DECISIONS,
  LISTING,
  PROTECTION_AND_COPY,
  SURROUNDINGS,
  OUTDATED_CONTENTS,
];

/** Migration N takes a library from format N to N + 1. A released migration is never edited. */
export const MIGRATIONS: readonly string[] = [FORMAT_1, FORMAT_2].map((parts) => parts.join(''));
