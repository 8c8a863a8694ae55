import type { Format, Listing, PhotoFilter } from '../model/index.ts';
import type { Database } from './database.ts';
import { BELOW, below } from './files.ts';

export interface Month {
  month: string;
  ids: number[];
}

/** Sorts after whatever can follow the start of a date. */
const END = '~';

/** Reads the table that All photos is filtered from. Ids come as JSON, several times quicker than row by row. */
export class ListingStore {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Each month's photos, both newest first. */
  months({ folder, name, camera, format, from, to }: PhotoFilter): Month[] {
    const patterns = name ? [...new Set([name.normalize('NFC'), name.normalize('NFD')])].map(containing) : [];
    // Beside another filter, reading every row is quicker than looking each up from an index, which a plus prevents.
    const plus = [folder, name, camera, format].filter(Boolean).length > 1 ? '+' : '';
    const conditions = [
      folder && BELOW,
      name && `(${patterns.map(() => 'name GLOB ?').join(' OR ')})`,
      camera && `${plus}camera = @camera`,
      format && `${plus}format = @format`,
      from && 'month >= substr(@from, 1, 7) AND date >= @from',
      to && 'month < @end AND date < @end',
    ].filter(Boolean);
    // Both indexes end in the primary key, so whichever is read gives the ids in its order.
    return this.#db
      .prepare<unknown[], { month: string; ids: string }>(
        `SELECT month, json_group_array(file_id) AS ids FROM listing
         WHERE ${conditions.join(' AND ') || 'true'} GROUP BY month ORDER BY month`,
      )
      .all(patterns, { camera, format, from, end: to + END, ...below(folder ?? '') })
      .map(({ month, ids }) => ({ month, ids: (JSON.parse(ids) as number[]).reverse() }))
      .reverse();
  }

  /** The files of each group of duplicates, the keeper first. */
  captures(): number[][] {
    const json = this.#db
      .prepare<[], string>(
        `SELECT json_group_array(json((SELECT json_group_array(file_id) FROM members WHERE group_id = groups.id)))
         FROM groups WHERE kind = 'duplicates'`,
      )
      .pluck()
      .get();
    return JSON.parse(json as string);
  }

  choices(): Listing['choices'] {
    return { cameras: this.#distinct('camera'), formats: this.#distinct('format') as Format[] };
  }

  /** It steps from value to value along the index, where DISTINCT would read every photo. */
  #distinct(column: 'camera' | 'format'): string[] {
    return this.#db
      .prepare<[], string>(
        `WITH RECURSIVE found (value) AS (
           SELECT min(${column}) FROM listing
           UNION ALL
           SELECT (SELECT min(${column}) FROM listing WHERE ${column} > value) FROM found WHERE value IS NOT NULL
         )
         SELECT value FROM found WHERE value IS NOT NULL`,
      )
      .pluck()
      .all();
  }
}

/** A GLOB for names that hold this text in any case. SQLite lowers only ASCII, so other letters are given both ways. */
function containing(text: string): string {
  const letters = [...text].map((letter) => {
    if (letter <= '\x7f') return '*?['.includes(letter) ? `[${letter}]` : letter.toLowerCase();
    const cases = [letter, letter.toLowerCase(), letter.toUpperCase()].filter((one) => [...one].length === 1);
    return `[${cases.join('')}]`;
  });
  return `*${letters.join('')}*`;
}
