import { encode } from 'bmp-ts';
import * as fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Unreadable } from '../../core/basics/unreadable.ts';
import { explain } from '../../core/imaging/failures.ts';
import { decodePreview } from '../../core/imaging/index.ts';
import { jpeg, saved, scene } from '../support/pictures.ts';
import { hasSamples, SHARED } from '../support/samples.ts';
import { difference } from './support.ts';
import { exifOf } from './tagging.ts';

const picture = scene(3, { width: 61, height: 40 });
const { width, height } = picture;
const reasonFor = (file: Uint8Array) =>
  decodePreview(file).then(
    () => undefined,
    (error) => error.reason,
  );
const big = (size: number, ...values: number[]) =>
  Buffer.concat(values.map((value) => Buffer.from(value.toString(16).padStart(2 * size, '0'), 'hex')));

function bmp(bitPP: 24 | 32) {
  const data = Buffer.alloc(4 * width * height);
  for (let at = 0; at < width * height; at++) data.set(picture.data.slice(3 * at, 3 * at + 3).reverse(), 4 * at + 1);
  return encode({ data, width, height, bitPP }).data;
}

function psd({ packed = false, bits = 8, mode = 3, layers = '', resources = Buffer.alloc(0) } = {}) {
  const rows = [0, 1, 2].flatMap((band) =>
    Array.from({ length: height }, (_, y) => {
      const values = Array.from({ length: width }, (_, x) => picture.data[3 * (y * width + x) + band]);
      const row = big(bits / 8, ...values.map((value) => (bits === 16 ? 257 * value : value)));
      return packed ? Buffer.concat([big(1, row.length - 1), row]) : row;
    }),
  );
  return Buffer.concat([
    Buffer.from('8BPS\0\x01\0\0\0\0\0\0'),
    ...[big(2, 3), big(4, height, width), big(2, bits, mode)],
    ...[big(4, 0, resources.length), resources, big(4, layers.length), Buffer.from(layers)],
    big(2, Number(packed), ...(packed ? rows.map((row) => row.length) : [])),
    ...rows,
  ]);
}

test.each<[string, Buffer, object]>([
  ['a BMP', bmp(24), { format: 'bmp', lossless: true }],
  ['a BMP whose fourth bytes are zero', bmp(32), { extras: [] }],
  ['a PSD', psd(), { format: 'psd', frames: 1, lossless: true }],
  ['a packed PSD of 16 bits', psd({ packed: true, bits: 16 }), { bitDepth: 16 }],
  ['a PSD with layers', psd({ layers: '\0\0\0\x02\0\x01' }), { frames: 2 }],
])('%s is read exactly, and is damaged when cut off', async (_, file, expected) => {
  const { facts, pixels } = await decodePreview(file);
  expect(facts).toMatchObject({ ...expected, width, height, damaged: false });
  expect(difference(pixels, picture)).toBe(0);
  expect(await reasonFor(file.subarray(0, -50))).toMatchObject({ code: 'damaged' });
});

test('a changed BMP or PSD is read or explained', async () => {
  const property = fc.asyncProperty(
    fc.constantFrom(bmp(24), psd({ packed: true })),
    fc.nat(60),
    fc.nat(255),
    async (file, at, value) => {
      const changed = Buffer.from(file);
      changed[at] = value;
      await decodePreview(changed).catch((error) => expect(error).toBeInstanceOf(Unreadable));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a healthy file that is not read is never called damaged', async () => {
  const blank = Buffer.concat([Buffer.from('8BIM\x04\x21\0\0'), big(4, 6), big(1, 0, 0, 0, 1, 0, 0)]);
  const lzma = Buffer.concat(
    [exifOf({ 256: [4], 257: [4], 258: [8], 259: [34925], 262: [1], 273: [200], 279: [16] })],
    216,
  );
  expect(await reasonFor(psd({ mode: 9 }))).toEqual({ code: 'unsupported', format: 'psd' });
  expect(await reasonFor(psd({ resources: blank }))).toEqual({ code: 'no-preview', format: 'psd' });
  expect(await reasonFor(lzma)).toMatchObject({ code: 'unsupported', detail: expect.stringMatching(/LZMA/) });
  expect(await reasonFor(Buffer.from('\0\0\0\x0cjP  \r\n'))).toEqual({ code: 'unsupported-format', name: 'JPEG 2000' });
});

test("a TIFF whose data is corrupt is damaged, in its decoder's words", async () => {
  const file = Buffer.from(await saved(picture, (image) => image.tiffsaveBuffer({ compression: 'deflate' })));
  expect(await reasonFor(file.fill(7, 300, 340))).toMatchObject({
    code: 'damaged',
    detail: expect.stringMatching(/^Decoding error/),
  });
});

test.each(['out of memory -- size == 800MB', 'Array buffer allocation failed', 'Aborted(OOM)'])(
  '%j is a want of memory',
  (message) => expect(explain(new Error(message), Buffer.alloc(9), 'png').reason).toEqual({ code: 'out-of-memory' }),
);

test("an MRW's preview is found though its first byte is overwritten", async () => {
  const preview = Buffer.from(await jpeg(picture)).fill(2, 0, 1);
  const sizes = Buffer.concat([
    Buffer.from('\0PRD'),
    big(4, 24),
    Buffer.alloc(8),
    big(2, 200, 304, 200, 300),
    big(1, 12),
    Buffer.alloc(7),
  ]);
  const blocks = Buffer.concat([sizes, Buffer.from('\0PAD'), big(4, preview.length), preview]);
  const file = Buffer.concat([Buffer.from('\0MRM'), big(4, blocks.length), blocks, Buffer.alloc(200 * 304 * 1.5)]);
  expect((await decodePreview(file)).facts).toMatchObject({ format: 'raw', width: 300, height: 200, damaged: false });
  expect((await decodePreview(file.subarray(0, -1))).facts.damaged).toBe(true);
});

describe.skipIf(!hasSamples)('samples', () => {
  const sample = (name: string) => readFileSync(`${SHARED}/formats/${name}`);

  test('a CRW has its own size, camera and time, and is damaged when cut off', async () => {
    const file = sample('raw/CRW_0113.CRW');
    const metadata = { camera: 'Canon PowerShot S40', takenAt: '2021-03-26T21:14:52' };
    expect((await decodePreview(file)).facts).toMatchObject({ width: 2272, height: 1704, damaged: false, metadata });
    expect((await decodePreview(file.subarray(0, -100))).facts.damaged).toBe(true);
  });

  test("a HEIF whose thumbnail can't be decoded is read", async () => {
    expect((await decodePreview(sample('heic/cat.hif'))).facts).toMatchObject({ width: 4240, damaged: false });
  });
});
