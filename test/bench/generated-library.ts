// Fills a library with generated records straight through SQL: node test/bench/generated-library.ts DIR [PHOTOS]
// Its blobs have the sizes of really described pictures, and its vectors and features are random. Each photo has an
// empty stand-in file, so that a scan finds the library up to date; nothing can be decoded from those.
import { hash, randomBytes } from 'node:crypto';
import { closeSync, fstatSync, ftruncateSync, mkdirSync, openSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { FEATURE_BYTES, FEATURE_LIMIT, HEADER_BYTES } from '../../core/features/packed.ts';
import { stateOf } from '../../core/folders/walker.ts';
import { openLibrary } from '../../core/library.ts';
import { IDENTITY } from '../../core/model/transform.ts';
import { describePhoto } from '../../core/scan/tasks.ts';
import { openDatabase, type Database } from '../../core/store/database.ts';
import { jpeg, scene } from '../support/pictures.ts';

export interface Shape {
  photos: number;
  /** By default a tenth of the photos. One in five is a burst. */
  groups?: number;
  /** The members of the largest group, by default a fortieth of the photos. The others have two to four. */
  largest?: number;
  /** Leaves out the thumbnails and three quarters of the features, so that a million records take 8 GB. */
  lean?: boolean;
}

const LOOKS = 24;
const STAND_IN_BYTES = 2000;
const PHOTO_BYTES = 3_500_000;

/** Makes `library.db` and its folder `photos` inside `directory`. */
export async function generateLibrary(directory: string, shape: Shape) {
  mkdirSync(join(directory, 'photos'), { recursive: true });
  const [file, folder] = [join(directory, 'library.db'), realpathSync(join(directory, 'photos'))];
  const library = await openLibrary({ file, trash: async () => {} });
  library.folders.add([folder]);
  await library.scanner.scan();
  await library.close();

  const looks = [];
  for (let seed = 0; seed < LOOKS; seed++) {
    const described = await describePhoto({ bytes: await jpeg(scene(seed)), extractor: 'wasm' });
    if ('reason' in described) throw new Error(described.reason);
    looks.push(described);
  }

  const db = openDatabase(file);
  db.pragma('journal_mode = DELETE'); // A write-ahead log would double what is written.
  db.pragma('synchronous = OFF');
  db.transaction(fill)(db, folder, looks, shape);
  db.pragma('journal_mode = WAL');
  db.close();
  return { file, folder };
}

type Template = Exclude<Awaited<ReturnType<typeof describePhoto>>, { reason: string }>;

function randomFeatures({ features }: Template, { lean }: Shape) {
  const bytes = randomBytes(lean ? HEADER_BYTES + (FEATURE_LIMIT / 4) * FEATURE_BYTES : features.length);
  bytes.set(features.subarray(0, HEADER_BYTES));
  return bytes;
}

function fill(db: Database, folder: string, looks: Template[], shape: Shape) {
  const { photos, groups = Math.floor(photos / 10), largest = Math.max(2, Math.floor(photos / 40)) } = shape;
  const into = (table: string, columns: string) =>
    db.prepare(`INSERT INTO ${table} (${columns}) VALUES (${columns.replace(/\w+/g, '?')})`);
  const content = into('contents', 'id, hash, facts, matched');
  const vector = into('vectors', 'content_id, vector');
  const description = into('descriptions', 'content_id, features, thumbnail');
  const record = into('files', 'id, content_id, folder_id, path, date, device, size, modified_at, changed_at, inode');
  const pair = into('pairs', 'first_id, second_id, verdict');
  const group = into('groups', 'id, kind, date, marked, gain');
  const member = into(
    'members',
    'group_id, position, file_id, relation, of_file_id, suggestion, chosen, reasons, name',
  );

  const folderId = db.prepare('SELECT id FROM folders').pluck().get();
  const device = String(statSync(folder, { bigint: true }).dev);
  db.prepare('UPDATE folders SET device = ?, offline = 0').run(device);
  const dateOf = (id: number) => new Date(Date.UTC(2010, 0, 1) + (id / photos) * 4.7e11).toISOString().slice(0, 19);
  const pathOf = (id: number) => join(folder, dateOf(id).slice(0, 7), `IMG_${id}.jpg`);

  function addPhoto(id: number, look: Template, isCopy: boolean) {
    mkdirSync(dirname(pathOf(id)), { recursive: true });
    const handle = openSync(pathOf(id), 'w');
    ftruncateSync(handle, STAND_IN_BYTES);
    const { size, modifiedAt, changedAt, inode } = stateOf(fstatSync(handle, { bigint: true }));
    closeSync(handle);
    const scale = isCopy ? 2 : 1;
    const metadata = { camera: `Camera ${id % 3}` };
    const facts = { ...look.facts, metadata, width: 4000 / scale, height: 3000 / scale, bytes: PHOTO_BYTES / scale };
    content.run(id, hash('sha256', String(id)), JSON.stringify(facts), 1);
    vector.run(id, randomBytes(look.vector.length));
    description.run(id, randomFeatures(look, shape), shape.lean ? Buffer.alloc(0) : look.thumbnail);
    record.run(id, id, folderId, pathOf(id), dateOf(id), device, size, modifiedAt, changedAt, inode);
  }

  let next = 1;
  for (let index = 0; index < groups; index++) {
    const [first, size, burst] = [next, index === 0 ? largest : 2 + (index % 3), index % 5 === 4];
    const [groupId, marked] = [2 * first + Number(burst), burst ? 0 : size - 1];
    const relation = burst ? 'similar' : 'copy';
    const verdict = {
      relation,
      transform: IDENTITY,
      confirmed: !burst,
      scene: 1,
      lesser: burst ? undefined : 'second',
    };
    group.run(groupId, burst ? 'similar' : 'duplicates', dateOf(first), marked, (marked * PHOTO_BYTES) / 2);
    for (let position = 0; position < size; position++, next++) {
      const isCopy = position > 0 && !burst;
      addPhoto(next, looks[index % looks.length], isCopy);
      if (position > 0) pair.run(first, next, JSON.stringify(verdict));
      const standing = position === 0 ? ['keeper', null] : [relation, first];
      const name = basename(pathOf(next)).toLowerCase();
      member.run(groupId, position, next, ...standing, isCopy ? 'remove' : 'keep', 0, '[{"code":"edited"}]', name);
    }
  }
  if (next - 1 > photos) throw new Error(`These groups need ${next - 1} photos.`);
  for (; next <= photos; next++) addPhoto(next, looks[next % looks.length], false);
  db.exec('DELETE FROM stale_contents');
}

if (import.meta.main) {
  const [directory, photos = '200000'] = process.argv.slice(2);
  if (!directory) throw new Error('Usage: node test/bench/generated-library.ts DIR [PHOTOS]');
  console.log(await generateLibrary(directory, { photos: Number(photos) }));
}
