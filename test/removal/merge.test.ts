import { readFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { xmpTags } from '../../core/imaging/tags/xmp.ts';
import { canBeMerged } from '../../core/model/merge.ts';
import { withSegment, withXmp } from '../imaging/support.ts';
import { alt, bag, exifOf, face, withExifBlock, withIptc } from '../imaging/tagging.ts';
import { filesIn, membersOf, original, scanned, smaller } from './fixture.ts';

const rated = (stars: number, picture = smaller) => withXmp(picture, `xmp:Rating="${stars}"`);
const takeout = (fields: object) =>
  JSON.stringify({ title: 'a.jpg', photoTakenTime: { timestamp: '1500000000' }, ...fields });
const sidecar = (attributes: string, children = '') =>
  withXmp(Buffer.alloc(2), attributes, children).subarray(35).toString();
const tagsIn = (path: string) =>
  Object.fromEntries(
    [...Map.groupBy(xmpTags(readFileSync(path)), ({ name }) => name)].map(([name, tags]) => [
      name,
      tags.map(({ value }) => value).join('; '),
    ]),
  );

test("a copy's tags and its Takeout JSON go into the keeper's sidecar, and undo takes all back", async () => {
  const { removal, library, path, photos, names, marked } = await scanned({
    'a.jpg': withIptc(original, [[25, 'own']]),
    'b/a.jpg': withXmp(smaller, 'xmp:Rating="4"', bag('dc:subject', 'sailing') + face('Ann')),
    'b/a.jpg.json': takeout({
      description: 'Lake <3 & "more" ]]>',
      people: [{ name: 'Zoë' }],
      geoData: { latitude: -48.125, longitude: 11.5, altitude: 520.5 },
      favorited: true,
    }),
  });
  const before = filesIn(photos);
  expect([marked(), canBeMerged(membersOf(library)[1].kept)]).toEqual([[], true]);
  expect(await removal.plan()).toMatchObject({ files: [], mergeable: 1 });
  const { merged, warnings } = await removal.plan({ merge: true });
  expect([filesIn(photos), warnings]).toEqual([before, [expect.stringContaining('Lightroom')]]);

  expect(await removal.clean({ merge: true })).toMatchObject({ removed: [path('b/a.jpg')], merged, refused: [] });
  expect(merged).toMatchObject([{ from: path('b/a.jpg'), to: path('a.jpg.xmp') }]);
  expect(names()).toEqual(['a.jpg', 'a.jpg.xmp']);
  expect(tagsIn(path('a.jpg.xmp'))).toMatchObject({
    'xmp:Rating': '4',
    'dc:subject': 'own; Favorite; sailing; Zoë',
    'dc:description': 'Lake <3 & "more" ]]>',
    'Iptc4xmpExt:PersonInImage': 'Zoë',
    'mwg-rs:Regions': expect.stringContaining('Ann'),
    'exif:GPSLatitude': '48,7.5000000S',
    'exif:GPSAltitude': '5205/10',
    'exif:DateTimeOriginal': '2017-07-14T02:40:00+00:00',
  });
  await removal.undo();
  expect([filesIn(photos), marked()]).toEqual([before, []]);
});

test('an existing sidecar keeps all that it holds, and comes back byte for byte', async () => {
  const { removal, path, photos } = await scanned({
    'a.jpg': original,
    'a.jpg.XMP': `\ufeff${sidecar('xmlns:my="urn:my" my:Shelf="7" crs:Exposure2012="+0.80"', `<!-- note -->${bag('dc:subject', 'old')}`)}`,
    'b.jpg': withIptc(smaller, [[25, 'new']]),
  });
  const before = filesIn(photos);
  await removal.clean({ merge: true });
  expect(tagsIn(path('a.jpg.XMP'))).toEqual({
    'urn:my:Shelf': '7',
    'crs:Exposure2012': '+0.80',
    'dc:subject': 'old; new',
  });
  expect(readFileSync(path('a.jpg.XMP'), 'utf8')).toContain('<!-- note -->');
  await removal.undo();
  expect(filesIn(photos)).toEqual(before);
});

test("once merged, the sidecar counts as the keeper's own, for as long as it is there", async () => {
  const { removal, library, path, write, marked } = await scanned({
    'a.jpg': original,
    'b.jpg': rated(4),
    'c.jpg': rated(4),
  });
  expect((await removal.clean({ merge: true })).removed).toEqual([path('b.jpg'), path('c.jpg')]);
  write('d.jpg', rated(4));
  await library.scanner.scan();
  expect(marked()).toEqual(['d.jpg']);

  const written = readFileSync(path('a.jpg.xmp'));
  rmSync(path('a.jpg.xmp'));
  expect(await removal.clean()).toMatchObject({ removed: [], refused: [{ code: 'holds-more' }] });
  expect(await removal.empty()).toMatchObject({
    emptied: [],
    refused: [{ code: 'holds-more' }, { code: 'holds-more' }],
  });
  write('a.jpg.xmp', written);
  expect((await removal.empty()).emptied).toHaveLength(2);
});

test('values in conflict keep the copy until the user settles them', async () => {
  const { removal, path, names } = await scanned({
    'a.jpg': rated(2, original),
    'b.jpg': rated(5),
    'b.jpg.json': takeout({ description: 'Lake' }),
  });
  const conflict = { keeper: path('a.jpg'), field: 'xmp:Rating' };
  expect((await removal.plan({ merge: true })).conflicts).toEqual([
    { ...conflict, path: path('b.jpg'), kind: 'rating', keeperValue: '2', copyValues: ['5'] },
  ]);
  expect(await removal.clean({ merge: true })).toMatchObject({ removed: [], refused: [{ code: 'conflict' }] });
  expect(names()).not.toContain('a.jpg.xmp');

  await removal.clean({ merge: true, settled: [{ ...conflict, value: '5' }] });
  expect(tagsIn(path('a.jpg.xmp'))).toMatchObject({ 'xmp:Rating': '5', 'dc:description': 'Lake' });
  await removal.undo();
  await removal.clean({ merge: true, prefer: 'keeper' });
  expect(tagsIn(path('a.jpg.xmp'))).not.toHaveProperty('xmp:Rating');
  expect((await removal.empty()).emptied).toEqual([path('b.jpg')]);
});

test('two copies can be in conflict with each other', async () => {
  const { removal, path } = await scanned({ 'a.jpg': original, 'b.jpg': rated(3), 'c.jpg': rated(4) });
  expect(await removal.plan({ merge: true })).toMatchObject({
    files: [{ path: path('b.jpg') }],
    conflicts: [{ path: path('c.jpg'), keeperValue: '3', copyValues: ['4'] }],
  });
  const settled = [{ keeper: path('a.jpg'), field: 'xmp:Rating', value: '4' }];
  expect((await removal.clean({ merge: true, settled })).removed).toHaveLength(2);
  expect(tagsIn(path('a.jpg.xmp'))).toEqual({ 'xmp:Rating': '4' });
  expect((await removal.empty()).emptied).toHaveLength(2);
});

test.each<[string, Record<string, Uint8Array | string>]>([
  ['develop settings', { 'b.jpg': withXmp(smaller, 'xmp:Rating="4" crs:Exposure2012="1"') }],
  ['a sidecar with edits', { 'b.jpg': rated(4), 'b.xmp': sidecar('xmp:Label="Red" crs:Exposure2012="1"') }],
  ['a sidecar that turns it', { 'b.jpg': smaller, 'b.xmp': sidecar('xmp:Label="Red" tiff:Orientation="6"') }],
  ["friends' comments", { 'b.jpg': rated(4), 'b.jpg.json': takeout({ sharedAlbumComments: [{ text: 'Hi' }] }) }],
  [
    'a translated title',
    {
      'b.jpg': withXmp(
        smaller,
        '',
        alt('dc:title', 'Snow').replace('</rdf:Alt>', '<rdf:li xml:lang="fr">Neige</rdf:li>$&'),
      ),
    },
  ],
  ['a comment that XML cannot hold', { 'b.jpg': withSegment(smaller, 0xfe, 'bell \x07') }],
  ['a keeper whose sidecar is not XMP', { 'b.jpg': rated(4), 'a.jpg.xmp': '<notes>mine' }],
])('a copy stays, and nothing is written, with %s', async (_, files) => {
  const { removal, photos } = await scanned({ 'a.jpg': original, ...files });
  const before = filesIn(photos);
  expect((await removal.clean({ merge: true, prefer: 'copy' })).removed).toEqual([]);
  expect(filesIn(photos)).toEqual(before);
});

test('a time zone adds to a time, and is no conflict', async () => {
  const timed = (picture: Uint8Array, more = {}) =>
    withExifBlock(picture, exifOf({ 34665: { directory: { 0x9003: '2024:05:17 14:03:09', ...more } } }));
  const { removal, path } = await scanned({ 'a.jpg': timed(original), 'b.jpg': timed(smaller, { 0x9011: '+09:00' }) });
  await removal.clean({ merge: true });
  expect(tagsIn(path('a.jpg.xmp'))).toMatchObject({ 'exif:DateTimeOriginal': '2024-05-17T14:03:09+09:00' });
});

test("a typed name and an album's go along when asked", async () => {
  const { removal, path, names } = await scanned({
    'IMG_1.jpg': original,
    'Summer in Crete/Grandma at 80 (1).jpg': smaller,
    'Photos from 2019/IMG_1.jpg': smaller,
  });
  await removal.clean({ merge: true });
  expect(names()).toEqual(['IMG_1.jpg']);
  await removal.undo();
  await removal.clean({ merge: true, withNames: true });
  expect(tagsIn(path('IMG_1.jpg.xmp'))).toEqual({ 'dc:title': 'Grandma at 80', 'dc:subject': 'Summer in Crete' });
});

test('clearing a folder merges only into a keeper outside it', async () => {
  const { removal, path } = await scanned({
    'a/1.jpg': original,
    'a/2.jpg': withIptc(smaller, [[25, 'snow']]),
    'b/1.jpg': rated(3),
  });
  expect(await removal.plan({ from: path('a'), merge: true })).toMatchObject({
    mergeable: 1,
    merged: [{ from: path('a/2.jpg'), to: path('b/1.jpg.xmp') }],
  });
  expect((await removal.clean({ from: path('b'), merge: true })).merged).toMatchObject([{ to: path('a/1.jpg.xmp') }]);
});

test("a sidecar that only repeats the keeper's own tags holds nothing more", async () => {
  const { removal, names } = await scanned({
    'a.jpg': withIptc(original, [[120, 'Lake']]),
    'b.jpg': smaller,
    'b.xmp': sidecar('', alt('dc:description', 'Lake')),
  });
  await removal.clean();
  expect([names(), (await removal.empty()).emptied.length]).toEqual([['a.jpg'], 1]);
});

test('the command names what it merged, and the conflicts', async () => {
  const { json, run, path } = await scanned({ 'a.jpg': rated(2, original), 'b.jpg': rated(5) });
  expect((await run('clean', '--merge')).stdout).toMatch(/xmp:Rating.*\n {2}keeper 2\n {2}copy {3}5/);
  expect((await json('clean', '--prefer', 'copy', '--apply')).merged).toEqual([
    { from: path('b.jpg'), to: path('a.jpg.xmp'), fields: ['rating'] },
  ]);
});
