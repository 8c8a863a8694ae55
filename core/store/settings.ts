import type { ExtractorName, Settings } from '../model/index.ts';
import type { Database } from './database.ts';

const DEFAULTS: Settings = {
  keeperRules: ['quality'],
  preferredFolders: [],
  markAcrossDrives: false,
  similarShots: 'retakes',
  exclusions: [],
  processorShare: 1,
};

/** What the library's photos were described with. Descriptions made with another are not comparable. */
export interface Method {
  extractor: ExtractorName;
  model: string;
}

type Versions = Record<'facts' | 'description' | 'verdicts', number>;

export class SettingsStore {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  get(): Settings {
    return { ...DEFAULTS, ...this.#read<Partial<Settings>>('settings') };
  }

  update(changes: Partial<Settings>): void {
    this.#db
      .transaction(() => this.#write('settings', { ...this.#read<Partial<Settings>>('settings'), ...changes }))
      .immediate();
  }

  /** Absent until the first scan. */
  method(): Method | undefined {
    return this.#read('method');
  }

  setMethod(method: Method): void {
    this.#write('method', method);
  }

  /** How many of each part's revisions the library has had. */
  versions(): Versions {
    return { facts: 0, description: 0, verdicts: 0, ...this.#read<Partial<Versions>>('versions') };
  }

  setVersions(versions: Versions): void {
    this.#write('versions', versions);
  }

  #read<Value>(key: string): Value | undefined {
    const json = this.#db.prepare<[string], string>('SELECT value FROM settings WHERE key = ?').pluck().get(key);
    return json === undefined ? undefined : JSON.parse(json);
  }

  #write(key: string, value: object): void {
    this.#db.prepare('REPLACE INTO settings (key, value) VALUES (?, ?)').run(key, JSON.stringify(value));
  }
}
