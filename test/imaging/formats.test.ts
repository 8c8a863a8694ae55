import * as fc from 'fast-check';
import { crc32 } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../core/basics/errors.ts';
import { decodeAt, decodePreview, readFacts, resize, sniff } from '../../core/imaging/index.ts';
import { MatrixProfile } from '../../core/imaging/matrix-profile.ts';
import { orient } from '../../core/imaging/resize.ts';
import { imageOf, pixelsOf, withVips, type Image } from '../../core/imaging/vips.ts';
import { jpeg, png, saved, scene, turn, withExif } from '../support/pictures.ts';
import { difference, reference, tiffOf } from './support.ts';

const picture = scene(3, { width: 240, height: 180 });
const SAVERS = {
  jpeg: '.jpg[Q=97]',
  png: '.png',
  webp: '.webp[lossless,effort=0]',
  gif: '.gif[effort=1]',
  tiff: '.tif',
  avif: '.avif[Q=90,effort=0]',
  jxl: '.jxl[Q=97,effort=3]',
};

function written(saver: string, change = (image: Image) => image, pixels = picture) {
  return withVips((vips) => change(imageOf(vips, pixels)).writeToBuffer(saver), 'all');
}

describe.each(Object.entries(SAVERS))('%s', (format, saver) => {
  const tolerance = format === 'gif' ? 8 : 4;

  test('is known by its content, down to one pixel', async () => {
    const file = await written(saver);
    const { facts, pixels } = await decodePreview(file);
    expect(sniff(file)).toBe(format);
    expect(facts).toMatchObject({
      format,
      width: 240,
      height: 180,
      bitDepth: 8,
      frames: 1,
      extras: [],
      damaged: false,
    });
    expect(facts.metadata).toEqual({});
    expect(difference(pixels, picture)).toBeLessThan(tolerance);
    const dot = await decodePreview(await written(saver, (image) => image.crop(0, 0, 1, 1)));
    expect(dot.pixels.data).toHaveLength(3);
  });

  test.skipIf(format === 'gif')('is turned upright and converted from its profile', async () => {
    // JPEG XL goes by its codestream and not by the tag, which is all that wasm-vips writes.
    const turned = (image: Image) => (format === 'jxl' ? image.rot90() : withExif(image, { Orientation: 6 }));
    const file = await written(saver, (image) => turned(image.iccTransform('p3')));
    const { facts, pixels } = await decodePreview(file);
    expect(facts).toMatchObject({ width: 180, height: 240 });
    expect(difference(pixels, turn(picture))).toBeLessThan(tolerance);
  });

  test.skipIf(format === 'gif' || format === 'tiff')('gives its capture time', async () => {
    const file = await written(saver, (image) => withExif(image, { DateTimeOriginal: '2024:05:17 14:03:09' }));
    expect((await readFacts(file)).metadata.takenAt).toBe('2024-05-17T14:03:09');
  });

  test('is damaged or refused when cut off', async () => {
    const file = await written(saver);
    const outcome = await decodePreview(file.subarray(0, file.length >> 1)).then(
      ({ facts }) => facts.damaged,
      (error) => error instanceof UserError && /damaged|cut off/.test(error.message),
    );
    expect(outcome).toBe(true);
  });
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])('orientation %i equals a baked one', async (Orientation) => {
  const upright = orient(picture, Orientation);
  const file = await jpeg(picture, { quality: 97, exif: { Orientation } });
  expect(difference(await decodeAt(file, upright), upright)).toBeLessThan(2.5);
});

test('a Display P3 file is nearer the original with its profile than without', async () => {
  const file = await written(SAVERS.jpeg, (image) => image.iccTransform('p3'));
  expect(difference(await decodeAt(file, picture), picture)).toBeLessThan(
    difference(await reference(file), picture) / 2,
  );
});

test.each(['p3', 'srgb'])('the %s profile converts as LittleCMS does', async (name) => {
  const { profile, expected } = await withVips((vips) => {
    const profile = Buffer.from(imageOf(vips, picture).iccTransform(name).getBlob('icc-profile-data'));
    return { profile, expected: pixelsOf(imageOf(vips, picture).iccTransform('srgb', { input_profile: name })) };
  });
  expect(difference(MatrixProfile.read(profile)?.toSrgb(picture) ?? turn(picture), expected)).toBeLessThan(0.3);
  for (const length of [0, 130, 200, profile.length - 40])
    expect(MatrixProfile.read(profile.subarray(0, length))).toBeUndefined();
});

test('CMYK keeps its colours roughly, and is damaged when cut off', async () => {
  const file = await written(SAVERS.jpeg, (image) => image.colourspace('cmyk'));
  expect(difference(await decodeAt(file, picture), picture)).toBeLessThan(15);
  expect((await decodePreview(file.subarray(0, -3000))).facts.damaged).toBe(true);
});

test('alpha counts only where it hides something, and is laid over what sets it off', async () => {
  const clear = await decodePreview(await written('.png', (image) => image.bandjoin(0)));
  expect(clear.facts.extras).toEqual(['alpha']);
  const veil = async (level: number) => {
    const bytes = await written('.png', (image) => image.newFromImage([level, level, level, 102]));
    return new Set((await decodePreview(bytes)).pixels.data);
  };
  expect(new Set(clear.pixels.data).size).toBe(1);
  expect([await veil(0), await veil(255)]).toEqual([new Set([153]), new Set([140])]);
  expect((await decodePreview(await written('.png', (image) => image.bandjoin(255)))).facts.extras).toEqual([]);
});

test('16-bit and palette PNGs give their depth and the same picture', async () => {
  const deep = await decodePreview(await written('.png', (image) => image.colourspace('rgb16')));
  expect([deep.facts.bitDepth, difference(deep.pixels, picture)]).toEqual([16, 0]);
  const palette = await decodePreview(await written('.png[palette,effort=1]'));
  expect(palette.facts.bitDepth).toBe(8);
  expect(difference(palette.pixels, picture)).toBeLessThan(8);
});

test.each(['.gif', '.webp', '.tif'])('the frames of a %s file are counted', async (suffix) => {
  const { facts } = await decodePreview(await written(`${suffix}[page_height=60]`));
  expect(facts).toMatchObject({ frames: 3, height: 60 });
});

test('a large picture is reduced as it streams, edge to edge', async () => {
  const large = scene(4, { width: 1501, height: 1103 });
  const size = { width: 100, height: 73 };
  expect(difference(await decodeAt(await png(large), size), resize(large, size))).toBeLessThan(1.5);
});

describe('RAW', () => {
  const sensor = { 256: 6000, 257: 4500, 262: 32803, 274: 6 };

  test.each(['II*\0', 'IIRO'])('shows its largest preview, with its own size and orientation (%j)', async (magic) => {
    const small = await jpeg(scene(5, { width: 80, height: 60 }));
    const { facts, pixels } = await decodePreview(
      Buffer.concat([tiffOf(sensor, magic), small, await jpeg(picture, { quality: 97 }), small]),
    );
    expect(facts).toMatchObject({ format: 'raw', width: 4500, height: 6000, fromCamera: true });
    expect(difference(pixels, turn(picture))).toBeLessThan(4);
  });

  test("is known by its maker's own compression, as a PEF is", async () => {
    const header = tiffOf({ 256: 6000, 257: 4500, 259: 65_535 });
    const { facts, pixels } = await decodePreview(Buffer.concat([header, await jpeg(picture, { quality: 97 })]));
    expect(facts).toMatchObject({ format: 'raw', width: 6000, height: 4500 });
    expect(difference(pixels, picture)).toBeLessThan(4);
  });

  test('with no preview says so', () => expect(decodePreview(tiffOf(sensor))).rejects.toThrow('no preview'));
});

describe('limits', () => {
  test.each([
    [16_320, 12_240],
    [30_000, 2000],
  ])('a JPEG of %ix%i is read', async (width, height) => {
    const file = await withVips((vips) => vips.Image.black(width, height).jpegsaveBuffer());
    const { facts, pixels } = await decodePreview(file);
    expect(facts).toMatchObject({ width, height, damaged: false });
    expect(new Set(pixels.data)).toEqual(new Set([0]));
  });

  test('a header that claims too much is refused', async () => {
    const huge = Buffer.from(await jpeg(picture));
    huge.writeUInt32BE(0xea60ea60, huge.indexOf('ffc0', 0, 'hex') + 5);
    await expect(decodePreview(huge)).rejects.toThrow('too large: 60000x60000');
    const wide = Buffer.from(await png(picture));
    wide.writeUInt32BE(100_000, 16);
    wide.writeUInt32BE(crc32(wide.subarray(12, 29)), 29);
    await expect(decodePreview(wide)).rejects.toThrow('too large: 100000x180');
  });

  test('what is no picture gets a plain cause', async () => {
    await expect(decodePreview(new Uint8Array())).rejects.toThrow('empty');
    await expect(decodePreview(Buffer.from('<svg/>'))).rejects.toThrow('not a picture');
    const starts = [
      '\xff\xd8\xff',
      'II*\0\x08\0\0\0',
      'MM\0+',
      'IIU\0',
      'FUJIFILMCCD-RAW',
      '\0\0\0\x10ftypcrx ',
      'GIF89a',
    ];
    const property = fc.asyncProperty(
      fc.constantFrom(...starts),
      fc.uint8Array({ maxLength: 200, size: 'max' }),
      async (start, rest) => {
        await expect(decodePreview(Buffer.concat([Buffer.from(start, 'latin1'), rest]))).rejects.toThrow(UserError);
      },
    );
    await fc.assert(property, { seed: 1 });
  });
});

test('a saved picture keeps no tags that it was not given', async () => {
  const facts = await readFacts(await saved(picture, (image) => image.jpegsaveBuffer()));
  expect(facts).toMatchObject({ metadata: {}, fromCamera: false });
  expect(facts.quantisation?.slice(0, 3)).toEqual([8, 6, 5]);
});
