import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { FIELDS } from '../../core/imaging/tags/fields.ts';
import { mergeTags } from '../../core/imaging/tags/merge.ts';
import { readTags } from '../../core/imaging/tags/read.ts';
import { tidy, type Tag } from '../../core/imaging/tags/tag.ts';
import { withTags } from '../../core/imaging/tags/write-xmp.ts';
import { withXmp } from './support.ts';

const read = (bytes: Buffer) => readTags([{ kind: 'xmp', bytes }]);
const packet = (attributes: string, children = '') => withXmp(Buffer.alloc(2), attributes, children).subarray(35);

const text = fc
  .oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('<a>&amp;', ']]>', '"\'', 'a\nb'))
  .map((value) => tidy(`x${value}`));
const textual = Object.keys(FIELDS).filter(
  (name) => /^(Alt|Bag|Seq|text)$/.test(FIELDS[name]?.form ?? '') && name !== 'xmp:Rating',
);
const degrees = (limit: number) =>
  fc.integer({ min: 1, max: limit * 1e7 }).chain((n) => fc.constantFrom(n / 1e7, -n / 1e7));
const tag = fc.oneof<fc.Arbitrary<Tag>[]>(
  fc.record({ name: fc.constantFrom(...textual), value: text }),
  fc.tuple(degrees(90), degrees(180)).map((place) => ({ name: 'exif:GPSLatitude', value: place.join() })),
  fc.integer({ min: 1, max: 90_000 }).map((tenths) => ({ name: 'exif:GPSAltitude', value: String(-tenths / 10) })),
  fc
    .constantFrom('1974', '1974-05-17', '1974-05-17T14:03:09', '1974-05-17T14:03:09.250-03:30')
    .map((value) => ({ name: 'exif:DateTimeOriginal', value })),
);
const tags = fc.uniqueArray(tag, { selector: ({ name }) => name, minLength: 1 });

test('what is merged reads back, and what was there stays', async () => {
  const property = fc.property(tags, tags, (first, second) => {
    const before = withTags(packet('xmlns:dc2="urn:other" dc2:Shelf="7"'), first) as Buffer;
    const { write, conflicts } = mergeTags(second, read(before));
    const after = read(withTags(before, write) as Buffer);
    expect(mergeTags(read(before), after)).toEqual({ write: [], conflicts: [], uncarried: [] });
    expect(mergeTags(second, after)).toEqual({ write: [], conflicts, uncarried: [] });
  });
  await fc.assert(property, { seed: 1 });
});

test.each<[string, Buffer]>([
  ['a lone keyword', packet('dc:subject="old"')],
  ['UTF-16', Buffer.from(`\ufeff<?xml version="1.0" encoding="UTF-16"?>${packet('dc:subject="old"')}`, 'utf16le')],
  [
    'a prefix that means something else',
    Buffer.from(
      packet('dc:subject="old"')
        .toString()
        .replaceAll('dc', 'other')
        .replace('org/other', 'org/dc')
        .replace('xmlns:xmp=', 'xmlns:dc='),
    ),
  ],
])('a sidecar with %s gains a keyword', (_, previous) => {
  const written = withTags(previous, [{ name: 'dc:subject', value: 'été' }]) as Buffer;
  expect(read(written).map(({ name, value }) => `${name} ${value}`)).toEqual(['dc:subject old', 'dc:subject été']);
  expect(written.toString()).not.toContain('UTF-16');
});
