import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { decodeAt, decodePreview, readFacts } from '../../core/imaging/index.ts';
import { jpeg, scene } from '../support/pictures.ts';
import { hasSamples, SHARED } from '../support/samples.ts';
import { difference, withXmp } from './support.ts';

const picture = scene(6, { width: 64, height: 48 });

test.each([
  ['2024:05:17 14:03:09', '25', '2024-05-17T14:03:09.250'],
  ['2024-05-17T14:03+02:00', '', '2024-05-17T14:03:00'],
  ['0000:00:00 00:00:00', '', undefined],
  ['2023:02:30 10:00:00', '', undefined],
  ['2024:05:17 24:00:00', '', undefined],
  ['    :  :     :  :  ', '', undefined],
])('the capture time of %j', async (DateTimeOriginal, SubSecTimeOriginal, expected) => {
  const { metadata } = await readFacts(await jpeg(picture, { exif: { DateTimeOriginal, SubSecTimeOriginal } }));
  expect(metadata.takenAt).toBe(expected);
});

test('EXIF is read, without the filler that cameras write', async () => {
  const exif = { Make: 'OLYMPUS CORP.', Model: 'E-M5', ImageDescription: 'OLYMPUS DIGITAL CAMERA  ', FNumber: '28/10' };
  const { metadata } = await readFacts(await jpeg(picture, { exif: { ...exif, ExposureTime: '1/250' } }));
  expect(metadata).toEqual({ camera: 'OLYMPUS E-M5', exposure: '1/250 s, f/2.8' });
});

test('XMP is read, in any script', async () => {
  const file = withXmp(
    await jpeg(picture),
    'xmp:Rating="4" exif:GPSLatitude="48,30.0N" exif:GPSLongitude="2,15.0W"',
    `<dc:description><rdf:Alt><rdf:li xml:lang="x-default">富士山</rdf:li></rdf:Alt></dc:description>
     <dc:subject><rdf:Bag><rdf:li>snow</rdf:li><rdf:li>été</rdf:li></rdf:Bag></dc:subject>`,
  );
  expect((await readFacts(file)).metadata).toEqual({
    rating: 4,
    caption: '富士山',
    keywords: ['snow', 'été'],
    place: { latitude: 48.5, longitude: -2.25 },
  });
});

test('a video, depth map or gain map counts only when it is there', async () => {
  const plain = await jpeg(picture);
  const extrasOf = async (...parts: Uint8Array[]) => (await decodePreview(Buffer.concat(parts))).facts.extras;
  const hdr = withXmp(plain, 'xmlns:h="http://ns.adobe.com/hdr-gain-map/1.0/" h:Version="1.0"');
  expect(await extrasOf(plain, Buffer.from('\0\0\0\x18ftypmp42'))).toEqual(['video']);
  expect(await extrasOf(withXmp(plain, 'xmlns:Item="urn:item" Item:Semantic="Depth"'), plain)).toEqual(['depth-map']);
  expect(await extrasOf(hdr, plain)).toEqual(['gain-map']);
  expect(await extrasOf(hdr)).toEqual([]);
});

describe.skipIf(!hasSamples)('samples', () => {
  const sample = (name: string) => readFileSync(`${SHARED}/formats/${name}`);
  const preview = (name: string) => decodePreview(sample(name));

  test.each<[string, object]>([
    ['heic/IMG_2682.heic', { format: 'heic', width: 4032, fromCamera: true, metadata: { camera: 'Apple iPhone 7' } }],
    ['heic/arrow.heic', { width: 3024, height: 4032, metadata: { takenAt: '2018-07-31T14:52:07.557' } }],
    ['live-photo/IMG_7943.HEIC', { extras: ['gain-map'], fromCamera: false }],
    ['avif/kimono.jpg', { fromCamera: false, metadata: { software: 'GIMP 2.10.8' } }],
    ['jpeg_variants/cymk.jpg', { width: 600, damaged: false }],
    ['jpeg_variants/testorig12.jpg', { bitDepth: 12, damaged: false }],
    ['jxl/8bit-sRGB.jxl', { format: 'jxl', width: 1440 }],
    ['png16/16-bit-grey-alpha.png', { bitDepth: 16, extras: ['alpha'] }],
    ['raw/canon_eos_6d.dng', { format: 'raw', damaged: false, metadata: { camera: 'Canon EOS 6D' } }],
    ['raw/imagemeta_head.ARW', { format: 'raw', width: 4928, height: 3280, damaged: true }],
    ['raw/imagemeta_head.CR2', { format: 'raw', width: 5616, height: 3744, damaged: true }],
    ['raw/Panasonic.rw2', { format: 'raw', width: 3648, height: 2736 }],
    ['raw/FujiFilm.raf', { width: 4256, height: 2848, metadata: { camera: 'FUJIFILM FinePix S5Pro' } }],
    ['tiff/BigTIFF.tif', { format: 'tiff', lossless: true }],
    ['tiff/rgb32f_color.tiff', { bitDepth: 32 }],
    ['webp/Animation Lossless.webp', { frames: 101 }],
    ['webp/Alpha Lossy (1).webp', { extras: ['alpha'], lossless: false }],
  ])('%s', async (name, facts) => expect((await preview(name)).facts).toMatchObject(facts));

  test.each([
    ['jpeg_variants/testorig12.jpg', 'jpeg_variants/testimgari.jpg'],
    ['avif/kimono.rotate90.avif', 'avif/kimono.jpg'],
    ['avif/kimono.mirror-vertical.avif', 'avif/kimono.jpg'],
    ['orientation/Landscape_7.jpg', 'orientation/Landscape_1.jpg'],
  ])('%s shows the same as %s', async (first, second) => {
    expect(difference((await preview(first)).pixels, (await preview(second)).pixels)).toBeLessThan(4);
  });

  test("a HEIC's thumbnail stands in for its preview only", async () => {
    const { pixels } = await preview('heic/arrow.heic');
    const error = difference(pixels, await decodeAt(sample('heic/arrow.heic'), pixels));
    expect(error).toBeGreaterThan(0);
    expect(error).toBeLessThan(4);
  });

  test('a RAW that was cut down to its tags is refused', async () => {
    await expect(preview('raw/Nikon.nef')).rejects.toThrow('damaged or cut off');
  });

  test('a cut-off HEIC is refused though its thumbnail is whole', async () => {
    await expect(decodePreview(sample('heic/arrow.heic').subarray(0, 400_000))).rejects.toThrow('cut off');
  });
});
