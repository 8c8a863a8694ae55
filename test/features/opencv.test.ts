import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sandbox } from '../support/library.ts';
import { jpeg, mirror, scene } from '../support/pictures.ts';
import { hasOpenCv } from './agreement.ts';

describe('asking for OpenCV without it', () => {
  /** A copy of the program that has no .toolchain, whatever this checkout has. */
  function bareCheckout() {
    const { root, photos, file } = sandbox();
    const source = (name) => resolve(import.meta.dirname, '../..', name);
    for (const name of ['package.json', 'core', 'cli']) cpSync(source(name), join(root, name), { recursive: true });
    for (const name of ['node_modules', 'dist']) symlinkSync(source(name), join(root, name), 'junction');
    const args = [join(root, 'cli/main.ts'), 'scan', photos, '--extractor', 'opencv', '--library', file];
    return { root, file, scan: () => spawnSync(process.execPath, args, { encoding: 'utf8' }) };
  }

  it('names the command that builds it, and writes no library', () => {
    const { file, scan } = bareCheckout();
    const { status, stderr } = scan();
    expect(stderr).toContain('The OpenCV extractor is not installed. Run `npm run setup:opencv`');
    expect([status, existsSync(file)]).toEqual([1, false]);
  });

  it('tells a broken build from a missing one', () => {
    const { root, scan } = bareCheckout();
    mkdirSync(join(root, '.toolchain/opencv'), { recursive: true });
    writeFileSync(join(root, '.toolchain/opencv/opencv4nodejs.node'), 'cut short');
    const { status, stderr } = scan();
    expect(stderr).toMatch(/The OpenCV extractor does not load \(.+\)\. Run `npm run setup:opencv`/s);
    expect(status).toBe(1);
  });
});

describe.skipIf(!hasOpenCv())('a library described by OpenCV', () => {
  it('groups, searches, and keeps its extractor until told otherwise', async () => {
    const { photos, write, json } = sandbox();
    const original = write('original.jpg', await jpeg(scene(1)));
    const small = write('small.jpg', await jpeg(scene(1, { width: 320, height: 240 })));
    const other = write('other.jpg', await jpeg(scene(2)));
    expect(await json('scan', photos, '--extractor', 'opencv')).toMatchObject({ photos: 3, described: 3 });

    const mirrored = write('mirrored.jpg', await jpeg(mirror(scene(1))));
    expect(await json('scan')).toMatchObject({ photos: 4, described: 1 });
    const { groups } = await json('groups');
    const relations = groups.map((group) =>
      Object.fromEntries(group.photos.map((photo) => [photo.path, photo.relation])),
    );
    expect(relations).toEqual([{ [original]: 'keeper', [small]: 'copy', [mirrored]: 'edit' }]);

    const query = write('../query.jpg', await jpeg(scene(2, { width: 400, height: 300 })));
    expect((await json('similar', query)).results[0].matches[0].path).toBe(other);

    expect(await json('scan', '--extractor', 'opencv')).toMatchObject({ described: 0 });
    expect(await json('scan', '--extractor', 'wasm')).toMatchObject({ described: 4 });
  });
});
