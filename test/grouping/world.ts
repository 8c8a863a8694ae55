// A library of made-up files, and a matcher that answers from what they truly are.
import { IDENTITY } from '../../core/model/transform.ts';
import { UserDecisions } from '../../core/review/decisions.ts';
import { GroupQueries } from '../../core/review/groups.ts';
import { Grouper } from '../../core/scan/group.ts';
import { openDatabase } from '../../core/store/database.ts';
import { PairStore } from '../../core/store/pairs.ts';

/** `frame` is a place in a pan, `blink` shows only in the files, and `detail` is what the proofs compare. */
function truthOf(a, b, confirmed) {
  const verdict = { transform: IDENTITY, confirmed, scene: 1 };
  const apart = Math.abs(a.frame - b.frame);
  if (apart > 1) return { ...verdict, relation: apart > 3 ? 'unrelated' : 'similar' };
  if (confirmed && a.blink !== b.blink) return { ...verdict, relation: 'similar' };
  if (a.scene !== b.scene || a.mirrored !== b.mirrored) {
    const transform = a.mirrored === b.mirrored ? IDENTITY : [-1, 0, 0, 1, 1, 0];
    return { ...verdict, relation: 'edit', scene: b.scene / a.scene, transform };
  }
  if (!confirmed) return { ...verdict, relation: 'copy' };
  if (a.detail === b.detail) return { ...verdict, relation: 'copy', lesser: 'either' };
  const [origin, lesser] = a.detail > b.detail ? ['first', 'second'] : ['second', 'first'];
  return { ...verdict, relation: 'copy', ...(a.unproven || b.unproven ? {} : { origin, lesser }) };
}

export function world({ nearest = 30 } = {}) {
  const db = openDatabase(':memory:');
  db.exec("INSERT INTO folders (id, path) VALUES (1, '/p')");
  const pairs = new PairStore(db);
  const truths = new Map();
  const asked = { compare: 0, confirm: 0 };
  const unreadable = new Set();
  const judged = (firstId, secondId, confirmed) => ({
    firstId,
    secondId,
    verdict: truthOf(truths.get(firstId), truths.get(secondId), confirmed),
  });
  const judge = {
    async compare(first, second) {
      asked.compare++;
      pairs.save([judged(first, second, false)]);
      return pairs.get(first, second);
    },
    async confirm(first, others) {
      asked.confirm += others.length;
      const readable = others.filter((other) => !unreadable.has(truths.get(other).hash));
      pairs.save(readable.map((other) => judged(first, other, true)));
      return others.length;
    },
  };
  const grouper = new Grouper(db, judge);
  const queries = new GroupQueries(db, judge.compare);
  const insertFile = db.prepare(`
    INSERT INTO files (folder_id, path, size, modified_at, device, inode, links, date, offline, companions, content_id)
    VALUES (1, @path, 1000, @modifiedAt, @device, @inode, @links, '2024-05-17', @offline, @companions, @contentId)`);

  function addContent({ hash, facts, width = 4000, sharpness = 1, ...truth }) {
    const all = {
      format: 'jpeg',
      width,
      height: (width * 3) / 4,
      bytes: 1000,
      bitDepth: 8,
      frames: 1,
      extras: [],
      lossless: false,
      damaged: false,
      fromCamera: false,
      orientation: 1,
      metadata: {},
      quality: { sharpness, brightness: 128, blown: 0 },
      ...facts,
    };
    const id = db
      .prepare('INSERT INTO contents (hash, facts) VALUES (?, ?)')
      .run(hash, JSON.stringify(all)).lastInsertRowid;
    truths.set(id, { hash, frame: 0, blink: 0, scene: 1, mirrored: false, detail: width, ...truth });
    const earlier = Array.from({ length: Math.min(nearest, id - 1) }, (_, back) => judged(id - 1 - back, id, false));
    pairs.save(earlier.filter(({ verdict }) => verdict.relation !== 'unrelated'));
    return id;
  }

  return {
    db,
    asked,
    unreadable,
    grouper,
    queries,
    decisions: new UserDecisions(
      db,
      (ids) => grouper.refresh(ids),
      () => {},
    ),
    /** Files with one `hash` are identical. Returns the file's id. */
    add(name, { hash = name, file = {}, ...content } = {}) {
      const contentId =
        db.prepare('SELECT id FROM contents WHERE hash = ?').pluck().get(hash) ?? addContent({ hash, ...content });
      const row = {
        path: `/p/${name}`,
        modifiedAt: 0,
        device: '1',
        inode: name,
        links: 1,
        offline: 0,
        companions: null,
      };
      return insertFile.run({ ...row, ...file, contentId }).lastInsertRowid;
    },
    delete: (name) => db.prepare('DELETE FROM files WHERE path = ?').run(`/p/${name}`),
    groups: () => JSON.parse(queries.export('json')).groups,
    /** Each group as lines such as `b copy of a: remove`. */
    async summary(kind = 'duplicates') {
      await grouper.regroup();
      const line = ({ path, relation, of, suggestion }) =>
        of ? `${path.slice(3)} ${relation} of ${of.slice(3)}: ${suggestion}` : path.slice(3);
      return this.groups()
        .filter((group) => group.kind === kind)
        .map(({ photos }) => photos.map(line))
        .sort();
    },
    async photo(name) {
      await grouper.regroup();
      return this.groups()
        .flatMap(({ photos }) => photos)
        .find(({ path }) => path === `/p/${name}`);
    },
  };
}
