import { join } from 'node:path';
import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readAttributes } from '../../core/disk/attributes.ts';
import { onDisk } from '../../core/disk/paths.ts';
import { hasAttributes, setAttribute } from '../support/attributes.ts';
import { sandbox } from '../support/library.ts';
import { otherDrive, withHooks } from './faults.ts';
import { original, PAIR, scanned } from './fixture.ts';

const FINDER_TAGS = 'com.apple.metadata:_kMDItemUserTags';

describe.runIf(hasAttributes())('extended attributes', () => {
  test('a tagged file beats an identical bare one; with different tags, both stay', async () => {
    const { library, marked, path } = await scanned({ 'a.jpg': original, 'a copy.jpg': original });
    expect(marked()).toEqual(['a copy.jpg']);
    for (const [name, tags, expected] of [
      ['a copy.jpg', 'Wedding', ['a.jpg']],
      ['a.jpg', 'To print', []],
      ['a.jpg', 'Wedding', ['a copy.jpg']],
    ] as const) {
      setAttribute(path(name), 'xdg.tags', tags);
      expect((await library.scanner.scan()).described).toBe(0);
      expect(marked()).toEqual(expected);
    }
  });

  test.for([
    ['com.apple.quarantine', '0083;5f;Safari;', 0],
    ['com.apple.provenance', '\x01\x02', 0],
    ['xdg.origin.url', 'https://example.com/a.jpg', 0],
    ['com.dropbox.attrs', '\x0a\x12', 0],
    [FINDER_TAGS, 'bplist00\xa0\x08', 0],
    [FINDER_TAGS, 'bplist00\xa1\x01URed\n6', 1],
    ['com.apple.FinderInfo', 'JPEG8BIM\0\x10'.padEnd(32, '\0'), 0],
    ['com.apple.FinderInfo', 'JPEG8BIM\0\x0c'.padEnd(32, '\0'), 1],
    ['baloo.rating', '8', 1],
    ['favourite', '', 1],
  ] as const)('%s of %j counts %i times', ([name, value, count]) => {
    const path = sandbox().write('a.jpg', '');
    setAttribute(path, name, value);
    expect(readAttributes(path)).toHaveLength(count);
  });

  test.runIf(process.platform === 'linux')("are read under a name that isn't UTF-8", () => {
    const path = sandbox().path('caf\u{10ffe9}.jpg');
    writeFileSync(onDisk(path), '');
    expect(readAttributes(path)).toEqual([]);
    setAttribute(path, 'xdg.tags', 'Paris');
    expect(readAttributes(path)).toHaveLength(1);
  });

  test('one given since the scan stops the removal, even of a file that the user chose', async () => {
    const { library, removal, path, idOf } = await scanned(PAIR);
    setAttribute(path('b/copy.jpg'), 'xdg.comment', 'The one that was sent');
    expect((await removal.clean()).refused).toMatchObject([{ code: 'holds-more' }]);
    await library.decisions.choose([idOf('b/copy.jpg')], 'remove');
    expect((await removal.clean()).removed).toEqual([]);
    await library.scanner.scan();
    expect((await removal.clean()).removed).toEqual([path('b/copy.jpg')]);
    expect((await removal.empty()).emptied).toHaveLength(1);
  });

  test('go to another drive and back, and are not emptied once the file that stays has lost them', async () => {
    const { library, removal, root, path } = await scanned(PAIR);
    for (const name of Object.keys(PAIR)) setAttribute(path(name), 'xdg.tags', 'Wedding');
    const tags = readAttributes(path('a.jpg'));
    await library.scanner.scan();
    const quarantine = join(root, 'drive');
    await withHooks([otherDrive(quarantine)], async () => {
      expect((await removal.clean({ quarantine })).removed).toHaveLength(1);
      setAttribute(path('a.jpg'), 'xdg.tags', 'Other');
      expect((await removal.empty()).refused).toMatchObject([{ code: 'holds-more' }]);
      await removal.undo();
    });
    expect(readAttributes(path('b/copy.jpg'))).toEqual(tags);
  });
});
