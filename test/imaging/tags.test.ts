import * as fc from 'fast-check';
import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { decodePreview, readFacts } from '../../core/imaging/index.ts';
import { digestsOf } from '../../core/imaging/tags/digests.ts';
import { heifBlocks } from '../../core/imaging/tags/heif-blocks.ts';
import { gifBlocks, jxlBlocks, tiffBlocks, webpBlocks } from '../../core/imaging/tags/other-blocks.ts';
import { pngBlocks } from '../../core/imaging/tags/png-blocks.ts';
import { readTags } from '../../core/imaging/tags/read.ts';
import { withVips } from '../../core/imaging/vips.ts';
import { lostKinds, tagCount } from '../../core/model/tags.ts';
import { jpeg, png, scene } from '../support/pictures.ts';
import { withSegment, withXmp } from './support.ts';
import { alt, bag, exifOf, face, withChunk, withExifBlock, withIptc, type Entries } from './tagging.ts';

const picture = scene(6, { width: 64, height: 48 });
const [plain, plainPng] = [Buffer.from(await jpeg(picture)), Buffer.from(await png(picture))];
const [EXIF, GPS] = [34665, 34853];

const tagsOf = async (file: Uint8Array) => (await readFacts(file)).tags;
const lost = async (going: Uint8Array, staying: Uint8Array) => lostKinds(await tagsOf(going), [await tagsOf(staying)]);
const exif = (entries: Entries, layout = {}) => withExifBlock(plain, exifOf(entries, layout));
const inExif = (directory: Entries) => exif({ [EXIF]: { directory } });
const xmp = (attributes: string, children = '') => withXmp(plain, attributes, children);
const resaved = (file: Uint8Array, suffix: string) =>
  withVips((vips) => Buffer.from(vips.Image.newFromBuffer(file).resize(0.5).writeToBuffer(suffix)), 'all');

function extended(text: string) {
  const packet = xmp(`xmlns:G="urn:g" G:Data="${text}"`).subarray(35, 2 - plain.length);
  const part = (bytes: Buffer) =>
    Buffer.concat([Buffer.from(`http://ns.adobe.com/xmp/extension/\0${'A'.repeat(40)}`), bytes]);
  return withSegment(withSegment(plain, 0xe1, part(packet.subarray(99))), 0xe1, part(packet.subarray(0, 99)));
}

test.each<[string, (value: string) => Uint8Array]>([
  ['label', (value) => xmp(`xmp:Label="${value}"`)],
  ['title', (value) => xmp('', alt('dc:title', value))],
  ['faces', (value) => xmp('', face(value))],
  ['develop-settings', (value) => xmp(`crs:WhiteBalance="${value}"`)],
  ['panorama', (value) => xmp(`GPano:ProjectionType="${value}"`)],
  ['other-tags', (value) => xmp(`xmlns:mine="urn:mine" mine:Shelf="${value}"`)],
  ['other-tags', extended],
  ['unknown-data', (value) => xmp('', `<dc:title>${value}`)],
  ['copyright', (value) => exif({ 0x8298: value })],
  ['lens', (value) => inExif({ 0xa434: value })],
  ['other-tags', (value) => inExif({ 0xa430: value })],
  ['maker-notes', (value) => inExif({ 0x927c: Buffer.from(`Maker ${value}`) })],
  ['unknown-data', (value) => withExifBlock(plain, Buffer.from(value))],
  ['keywords', (value) => withIptc(plain, [[25, value]])],
  ['place-name', (value) => withIptc(plain, [[90, value]])],
  ['comment', (value) => withSegment(plain, 0xfe, value)],
  [
    'comment',
    (value) => Buffer.concat([plain.subarray(0, -2), withSegment(plain.subarray(-4), 0xfe, value).subarray(2)]),
  ],
  ['unknown-data', (value) => withSegment(plain, 0xeb, value)],
  ['appended-data', (value) => Buffer.concat([plain, Buffer.from(value)])],
  ['other-tags', (value) => withChunk(plainPng, 'tEXt', `parameters\0${value}`)],
  ['title', (value) => withChunk(plainPng, 'zTXt', Buffer.concat([Buffer.from('Title\0\0'), deflateSync(value)]))],
  ['caption', (value) => withChunk(plainPng, 'iTXt', `Description\0\0\0en\0\0${value}`)],
  ['unknown-data', (value) => withChunk(plainPng, 'mkBF', value)],
  ['appended-data', (value) => Buffer.concat([plainPng, Buffer.from(value)])],
])('%s counts by its value (%#)', async (kind, make) => {
  expect(await lost(make('Snow'), plain)).toEqual([kind]);
  expect(await lost(make('Snow'), make('Rain'))).toEqual([kind]);
  expect(await lost(make('Snow'), make('Snow'))).toEqual([]);
  expect(await lost(plain, make('Snow'))).toEqual([]);
  expect(tagCount(await tagsOf(make('Snow')))).toBeGreaterThan(0);
});

test.each(['.webp', '.gif', '.tif', '.avif[effort=0]'])('data after a %s counts', async (suffix) => {
  const file = await resaved(xmp('xmp:Rating="3"'), suffix);
  expect(await lost(Buffer.concat([file, Buffer.from('a letter to a friend')]), file)).toEqual(['appended-data']);
});

test('a time, its fraction and its zone each count, and a poorer form of them does not', async () => {
  const time = { 0x9003: '2024:05:17 14:03:09' };
  const full = inExif({ ...time, 0x9291: '25', 0x9011: '+09:00' });
  expect(await lost(full, inExif(time))).toEqual(['capture-time', 'time-zone']);
  expect(await lost(inExif({ 0x9003: '2024:05:17 14:10:21' }), full)).toEqual(['capture-time']);
  for (const poorer of [inExif(time), withIptc(plain, [[55, '20240517']])])
    expect(await lost(poorer, full)).toEqual([]);
  expect(await lost(full, xmp('photoshop:DateCreated="2024-05-17T14:03:09.25+09:00"'))).toEqual([]);
});

test.each<[Uint8Array, object]>([
  [withIptc(plain, [[55, '19740517']]), { takenOn: '1974-05-17' }],
  [withIptc(plain, [[55, '19740000']]), { takenOn: '1974' }],
  [
    withIptc(plain, [
      [55, '19740517'],
      [60, '140309+0200'],
    ]),
    { takenAt: '1974-05-17T14:03:09' },
  ],
  [xmp('xmp:CreateDate="2001-02-03T04:05:06Z"'), { takenAt: '2001-02-03T04:05:06' }],
  [xmp('photoshop:DateCreated="1974-05" xmp:CreateDate="2001-02-03T04:05:06"'), { takenOn: '1974-05' }],
])('a creation date is a capture date (%#)', async (file, metadata) => {
  expect((await readFacts(file)).metadata).toEqual(metadata);
});

describe('tags that were only written anew are no loss', () => {
  const camera: Entries = {
    0x10f: 'Maker',
    0x8298: '© Zoë',
    [EXIF]: { directory: { 0x829d: { fractions: [178, 100] }, 0x8827: [200], 0x927c: Buffer.from('private notes') } },
    [GPS]: {
      directory: { 1: 'N', 2: { fractions: [48, 1, 7, 1, 301, 10] }, 3: 'W', 4: { fractions: [11, 1, 30, 1, 0, 1] } },
    },
  };
  const original = withXmp(
    exif(camera),
    'xmp:Rating="4" crs:Exposure2012="+0.80"',
    bag('dc:subject', 'été', 'snow') + face('Ann'),
  );

  test.each<[string, Uint8Array]>([
    ['in the other byte order, at other offsets', exif(camera, { little: false, gap: 6 })],
    ['with the sizes, orientation and program of the copy', exif({ ...camera, 0x100: [9], 0x112: [6], 0x131: 'GIMP' })],
    ['rounded', inExif({ 0x829d: { fractions: [9, 5] } })],
    ['without their accents', exif({ 0x8298: '?? Zo??' })],
    ['as a place in XMP', xmp('exif:GPSLatitude="48,7.5017N" exif:GPSLongitude="11,30W"')],
    [
      'as IPTC in Latin-1',
      withIptc(
        plain,
        [
          [25, 'été'],
          [116, '© Zoë'],
        ],
        'latin1',
      ),
    ],
    ['with elements for attributes', xmp('', '<xmp:Rating>4</xmp:Rating><crs:Exposure2012>0.8</crs:Exposure2012>')],
    ['with another prefix', xmp('xmlns:xap="http://ns.adobe.com/xap/1.0/" xap:Rating="4" xap:CreatorTool="Any"')],
    [
      'with a structure in another form',
      xmp(
        '',
        `<mwg-rs:Regions><rdf:Description><mwg-rs:RegionList><rdf:Bag><rdf:li rdf:parseType="Resource"><mwg-rs:Type>Face</mwg-rs:Type><mwg-rs:Name>Ann</mwg-rs:Name></rdf:li></rdf:Bag></mwg-rs:RegionList></rdf:Description></mwg-rs:Regions>`,
      ),
    ],
    [
      "with an encoder's comment",
      withSegment(plain, 0xfe, 'CREATOR: gd-jpeg v1.0 (using IJG JPEG v80), quality = 90\n'),
    ],
    ['with padding', Buffer.concat([plain, Buffer.alloc(500)])],
  ])('%s', async (_, copy) => expect(await lost(copy, original)).toEqual([]));

  test.each(['.jpg', '.png', '.webp', '.avif[effort=0]', '.jxl[effort=1]'])('in a %s', async (suffix) => {
    const copy = await resaved(original, suffix);
    expect([await lost(copy, original), await lost(original, copy)]).toEqual([[], []]);
  });

  test('in any layout of any directory', async () => {
    const value = fc.oneof(fc.string({ maxLength: 12 }), fc.array(fc.nat(65_535), { maxLength: 5 }));
    const entries = fc.dictionary(fc.integer({ min: 0xb000, max: 0xb010 }).map(String), value);
    const digests = (bytes: Buffer) => digestsOf(readTags([{ kind: 'exif', bytes }]));
    const property = fc.property(entries, fc.nat(9), (own, gap) => {
      expect(digests(exifOf(own, { little: false, gap }))).toEqual(digests(exifOf(own)));
    });
    await fc.assert(property, { seed: 1 });
  });
});

test('thousands of tags take little room', async () => {
  const items = Array.from({ length: 2000 }, (_, index) => String(index));
  expect(JSON.stringify(await tagsOf(xmp('', bag('photoshop:DocumentAncestors', ...items)))).length).toBeLessThan(50);
});

test('no damage to a file makes reading its tags fail', async () => {
  const source = withXmp(
    exif({ 0x10f: 'Maker', [EXIF]: { directory: { 0x9003: '2024:05:17 14:03:09' } } }),
    '',
    face('Ann'),
  );
  const readers = {
    '.png': pngBlocks,
    '.webp': webpBlocks,
    '.gif': gifBlocks,
    '.tif': tiffBlocks,
    '.avif[effort=0]': heifBlocks,
    '.jxl[effort=1]': jxlBlocks,
  };
  for (const [suffix, blocksOf] of Object.entries(readers)) {
    const file = await resaved(source, suffix);
    const changes = fc.array(fc.tuple(fc.oneof(fc.nat(400), fc.nat()), fc.nat(255)), { minLength: 1, maxLength: 9 });
    const property = fc.property(changes, (pairs) => {
      const bytes = Buffer.from(file);
      for (const [at, value] of pairs) bytes[at % bytes.length] = value;
      expect(digestsOf(readTags(blocksOf(bytes)))).toBeTypeOf('object');
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  }
});

describe('a JPEG without an end marker', () => {
  const block = Buffer.from('\0\0\x01\x0a\x04\0\0\0Name\xff\xd9\xff\xda data', 'latin1');
  const directory = Buffer.from('SEFH\0\0\0\0\x01\0\0\0' + '\0'.repeat(16) + 'SEFT', 'latin1');
  directory.writeUInt32LE(block.length, 16);
  const trailers = [Buffer.concat([block, directory]), Buffer.from('\0\0\0\x18ftypmp42\xff\xd9 frames', 'latin1')];

  test.each(trailers)('is whole before a trailer, unless its picture is cut short (%#)', async (trailer) => {
    const factsOf = async (cut: number) =>
      (await decodePreview(Buffer.concat([plain.subarray(0, -cut), trailer]))).facts;
    expect(await factsOf(2)).toMatchObject({ damaged: false, tags: await tagsOf(Buffer.concat([plain, trailer])) });
    expect((await factsOf(200)).damaged).toBe(true);
  });
});

test('a RAW file is damaged when its sensor data is cut off', async () => {
  const header = exifOf({ 256: [6000], 257: [4500], 262: [32803], 273: [20_000], 279: [5000] });
  const damaged = async (length: number) => (await decodePreview(Buffer.concat([header, plain], length))).facts.damaged;
  expect([await damaged(25_000), await damaged(24_999)]).toEqual([false, true]);
});
