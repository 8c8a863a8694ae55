import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { DecisionStore } from '../../core/store/decisions.ts';
import { migrate } from '../../core/store/migrate.ts';
import { MIGRATIONS } from '../../core/store/schema/index.ts';
import { Grouper } from '../../core/scan/group.ts';
import { GroupStore } from '../../core/store/groups.ts';

test('the choices and dismissals of format 1 hold, and new steps don’t take their numbers', async () => {
  const db = new Sqlite(':memory:');
  const facts = { format: 'jpeg', width: 4, height: 3, bytes: 1, frames: 1, extras: [], metadata: {} };
  db.exec(`${MIGRATIONS[0]}
    PRAGMA application_id = ${0x54774c6e}; PRAGMA user_version = 1;
    INSERT INTO folders (id, path) VALUES (1, '/p');
    INSERT INTO contents (id, hash, facts, sharpness) VALUES (1, 'h', '${JSON.stringify(facts)}', 1);
    INSERT INTO files (id, folder_id, path, size, modified_at, device, inode, date, content_id)
      SELECT key + 1, 1, '/p/' || value, 1, 0, '1', value, '2024', 1 FROM json_each('["a", "b", "c", "d", "e"]');
    INSERT INTO choices (hash, file_id, path, choice, sole, stays_hash) VALUES
      ('h', 1, '/p/a', 'remove', 0, 'h'), ('h', 2, '/p/b', 'keep', 0, NULL), ('h', 3, '/p/c', 'duplicates', 0, NULL);
    INSERT INTO dismissals VALUES (7);
    INSERT INTO dismissed_files VALUES ('h', 7, 4, '/p/d'), ('h', 7, 5, '/p/e');`);
  migrate(db, 1);
  await new Grouper(db, null).regroup();

  const groups = new GroupStore(db);
  expect(groups.files(groups.idOf(1, 'duplicates'))).toMatchObject([
    { path: '/p/c', reasons: [{ code: 'your-keeper' }] },
    { path: '/p/b', suggestion: 'keep', chosen: true },
    { path: '/p/d', chosen: false },
    { path: '/p/a', suggestion: 'remove', chosen: true },
  ]);
  const decisions = new DecisionStore(db);
  expect(decisions.dismissals({ offset: 0, limit: 9 }).items).toMatchObject([{ id: 7, size: 2, takenOut: false }]);
  expect([decisions.lastStep(), decisions.begin()]).toEqual([undefined, 8]);
});
