import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { openDatabase } from '../../core/store/database.ts';
import { explained } from '../../core/store/failures.ts';
import { tryLock } from '../../core/store/locks.ts';
import { MIGRATIONS } from '../../core/store/schema/index.ts';
import { SettingsStore } from '../../core/store/settings.ts';
import { sandbox } from '../support/library.ts';

describe('a file is refused untouched', () => {
  const run = (sql: string) => (file: string) => void new Sqlite(file).exec(sql).close();
  const newer = (file: string) => (openDatabase(file).close(), run('PRAGMA user_version = 99')(file));

  it.each([
    ['text', (file: string) => writeFileSync(file, 'Dear diary, '.repeat(100)), /not a Twinlens library/],
    ['one byte', (file: string) => writeFileSync(file, 'x'), /not a Twinlens library/],
    ['another program’s database', run('CREATE TABLE images (id)'), /not a Twinlens library/],
    ['one in WAL mode', run('PRAGMA journal_mode = WAL; CREATE TABLE images (id)'), /not a Twinlens library/],
    ['a newer library', newer, /newer version/],
  ])('when it is %s', (_, make, message) => {
    const { file, root } = sandbox();
    make(file);
    const state = () => [readFileSync(file).toString('base64'), readdirSync(root)];
    const before = state();
    expect(() => openDatabase(file)).toThrow(message);
    expect(state()).toEqual(before);
  });
});

it('makes a library of an empty file, and opens it again', () => {
  const { file } = sandbox();
  writeFileSync(file, '');
  const first = openDatabase(file);
  new SettingsStore(first).update({ markAcrossDrives: true });
  first.close();
  const second = openDatabase(file);
  expect(second.pragma('user_version', { simple: true })).toBe(MIGRATIONS.length);
  expect(new SettingsStore(second).get()).toMatchObject({ markAcrossDrives: true, keeperRules: ['quality'] });
  second.close();
});

it('names the file that it cannot open', () => {
  const { photos } = sandbox();
  expect(() => openDatabase(photos)).toThrow(photos);
});

it('says when the disk is full', () => {
  const db = openDatabase(':memory:');
  db.pragma('max_page_count = 1');
  expect(() => {
    try {
      new SettingsStore(db).update({ exclusions: ['x'.repeat(1e5)] });
    } catch (error) {
      throw explained(error);
    }
  }).toThrow(/disk that holds the library is full/);
});

it('gives a lock to one holder at a time', () => {
  const db = openDatabase(sandbox().file);
  const release = tryLock(db, 'scan');
  expect(tryLock(db, 'scan')).toBeUndefined();
  release?.();
  const again = tryLock(db, 'scan');
  expect(again).toBeDefined();
  again?.();
  db.close();
});
