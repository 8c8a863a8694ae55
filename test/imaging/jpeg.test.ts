import * as fc from 'fast-check';
import { globSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../core/basics/errors.ts';
import {
  decodeAt,
  decodePreview,
  decodeThumbnail,
  encodeThumbnail,
  fitWithin,
  resize,
} from '../../core/imaging/index.ts';
import { decodeJpeg, type Eighths } from '../../core/imaging/readers/jpeg-decoder.ts';
import { readJpegHeader } from '../../core/imaging/readers/jpeg-header.ts';
import { MAX_THUMBNAIL_BYTES } from '../../core/imaging/thumbnail-encoder.ts';
import { crop, jpeg, random, saved, scene } from '../support/pictures.ts';
import { hasSamples, SHARED } from '../support/samples.ts';
import { difference, reference } from './support.ts';

const picture = scene(1, { width: 1003, height: 757 });
const KINDS = {
  baseline: {},
  'full chroma': { subsample_mode: 'off' },
  'own tables': { optimize_coding: true, Q: 100 },
  restarts: { restart_interval: 7 },
  progressive: { interlace: true },
  'progressive with restarts': { interlace: true, restart_interval: 5, subsample_mode: 'off' },
  'progressive in searched scans': { interlace: true, optimize_scans: true },
};

function encoded(options: object, pixels = picture) {
  return saved(pixels, (image) => image.jpegsaveBuffer({ Q: 88, keep: 'none', ...options }));
}

function inKernel(file: Uint8Array, side: Eighths, share = 1) {
  const bytes = Buffer.from(file);
  const header = readJpegHeader(bytes);
  return header && decodeJpeg(bytes, header, side, fitWithin(header, Math.max(header.width, header.height) * share));
}

/** Reductions are compared well below their own size, where the shapes of the filters matter little. */
async function expectLikeLibjpeg(file: Uint8Array, sides: Eighths[], name = '') {
  const whole = await reference(file);
  for (const side of sides) {
    const decoded = inKernel(file, side, side === 8 ? 1 : side / 24);
    expect(decoded?.state, name).toBe('whole');
    const error = decoded && difference(decoded.pixels, resize(whole, decoded.pixels));
    // At 1/8, halved chroma has one sample for 16x16 pixels.
    expect(error, `${name} at ${side}/8`).toBeLessThan(side === 1 ? 6 : 1.5);
  }
}

describe.each(Object.entries(KINDS))('%s', (_, options) => {
  test('decodes like libjpeg at every scale', async () => expectLikeLibjpeg(await encoded(options), [8, 4, 2, 1]));

  test('is damaged when cut off, at every scale', async () => {
    const file = await encoded(options);
    for (const share of [0.3, 0.7, 0.999]) {
      const cut = file.subarray(0, Math.floor(file.length * share));
      for (const side of [1, 4, 8] as const) expect(inKernel(cut, side, 0.1)?.state).toBe('cut-off');
    }
  });

  test('survives seeded mutations, and leaves no trace in the next file', async () => {
    const file = await encoded(options, scene(2, { width: 75, height: 53 }));
    const before = inKernel(file, 8);
    const change = fc.tuple(fc.oneof(fc.nat(700), fc.nat()), fc.oneof(fc.nat(255), fc.constantFrom(0, 0xff, 0xd3)));
    const property = fc.property(
      fc.array(change, { minLength: 1, maxLength: 6 }),
      fc.constantFrom<Eighths>(1, 2, 4, 8),
      (changes, side) => {
        const mutant = Buffer.from(file);
        for (const [at, byte] of changes) mutant[at % mutant.length] = byte;
        const header = readJpegHeader(mutant);
        fc.pre(!!header && header.width * header.height > 0 && header.width * header.height < 1e6);
        expect(inKernel(mutant, side, 0.2)?.pixels.data.length).not.toBe(0);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 600 });
    expect(inKernel(file, 8)).toEqual(before);
  });
});

describe('a long scan, which scouts read ahead of', () => {
  /** Flat, drawn and noisy bands, so that the scouts go at different speeds and meet full blocks and long codes. */
  function banded(seed: number) {
    const pixels = scene(seed, { width: 640, height: 480 });
    const [next, third] = [random(seed), pixels.data.length / 3];
    pixels.data.fill(200, 0, third);
    for (let at = 2 * third; at < pixels.data.length; at++) pixels.data[at] ^= next() * (4 << (seed % 6));
    return pixels;
  }

  test('gives exactly the pixels of the same blocks in short intervals', async () => {
    const options = fc.record({
      Q: fc.integer({ min: 30, max: 100 }),
      optimize_coding: fc.boolean(),
      subsample_mode: fc.constantFrom('on', 'off'),
      restart_interval: fc.constantFrom(0, 500),
    });
    const property = fc.asyncProperty(fc.nat(1000), options, async (seed, options) => {
      const long = await encoded(options, banded(seed));
      const short = await encoded({ ...options, restart_interval: 1 }, banded(seed));
      for (const side of [1, 2] as const) {
        const [scouted, plain] = [long, short].map((file) => inKernel(file, side, side / 8));
        expect(scouted?.state).toBe('whole');
        expect(difference(scouted.pixels, plain.pixels)).toBe(0);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  test('survives seeded mutations, and finds the same damage as a reader of every coefficient', async () => {
    const file = await encoded({ Q: 95 }, banded(5));
    const change = fc.tuple(fc.nat(file.length - 1000), fc.nat(255), fc.constantFrom(1, 1, 300));
    const property = fc.property(fc.array(change, { minLength: 1, maxLength: 4 }), (changes) => {
      const mutant = Buffer.from(file);
      for (const [at, byte, length] of changes) mutant.fill(byte, 650 + at, 650 + at + length);
      expect(inKernel(mutant, 1, 0.1)?.state).toBe(inKernel(mutant, 4, 0.1)?.state);
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

test('grey files, and every small size, decode like libjpeg', async () => {
  for (const interlace of [false, true]) {
    await expectLikeLibjpeg(
      await saved(picture, (image) => image.colourspace('b-w').jpegsaveBuffer({ interlace })),
      [8, 4, 2, 1],
    );
    for (const width of [1, 7, 8, 9, 17, 33]) {
      await expectLikeLibjpeg(
        await encoded({ interlace }, crop(picture, { x: 0, y: 0, width, height: 34 - width })),
        [8],
      );
    }
  }
});

test('frames whose size is no multiple of eight still map edge to edge', async () => {
  const file = await jpeg(picture, { quality: 98 });
  for (const side of [50, 190, 400, 900]) {
    const size = fitWithin(picture, side);
    expect(difference(await decodeAt(file, size), resize(picture, size))).toBeLessThan(1.6);
  }
});

test('harmless faults are not damage', async () => {
  const file = Buffer.from(await jpeg(picture));
  const tables = file.indexOf('ffc4', 0, 'hex');
  const { pixels } = await decodePreview(file);
  for (const variant of [
    file.subarray(0, -2),
    Buffer.concat([file, Buffer.from('trailing bytes')]),
    Buffer.concat([file.subarray(0, -2), Buffer.alloc(40), file.subarray(-2)]),
    Buffer.concat([file.subarray(0, tables), Buffer.from([1, 2, 0xff]), file.subarray(tables)]),
  ]) {
    const preview = await decodePreview(variant);
    expect(preview.facts.damaged).toBe(false);
    expect(difference(preview.pixels, pixels)).toBe(0);
  }
});

test('a cut-off file shows what it has, even when zeros fill the rest', async () => {
  const file = await jpeg(picture);
  const top = { x: 0, y: 0, width: 400, height: 100 };
  for (const cut of [file.subarray(0, file.length >> 1), Buffer.from(file).fill(0, file.length >> 1)]) {
    const { facts, pixels } = await decodePreview(cut);
    expect(facts.damaged).toBe(true);
    expect(difference(crop(pixels, top), crop((await decodePreview(file)).pixels, top))).toBe(0);
  }
  await expect(decodePreview(file.subarray(0, 300))).rejects.toThrow(UserError);
});

test('a stretch lost from the middle is damage', async () => {
  const file = await encoded(KINDS.restarts);
  const { facts } = await decodePreview(Buffer.concat([file.subarray(0, 20_000), file.subarray(30_000)]));
  expect(facts.damaged).toBe(true);
});

test('a thumbnail of any shape and content is a JPEG within its budget, which libjpeg reads, and as good as its own', async () => {
  const side = fc.integer({ min: 1, max: 400 });
  const property = fc.asyncProperty(
    side,
    side,
    fc.constantFrom('flat', 'scene', 'noise'),
    async (width, height, kind) => {
      const pixels = crop(picture, { x: 0, y: 0, width, height });
      if (kind === 'flat') pixels.data.fill(255);
      const next = random(width);
      if (kind === 'noise')
        for (let at = 0; at < pixels.data.length; at += 3) pixels.data.fill(next() < 0.5 ? 0 : 255, at, at + 3);
      const thumbnail = await encodeThumbnail(pixels);
      const seen = await reference(thumbnail);
      const small = resize(pixels, fitWithin(pixels, 320));
      const usual = difference(await reference(await jpeg(small, { quality: 60 })), small);
      // Black and white noise ends at the coarsest steps, and fits at none.
      if (kind !== 'noise') expect(thumbnail.length).toBeLessThanOrEqual(MAX_THUMBNAIL_BYTES);
      expect(difference(seen, small)).toBeLessThan(kind === 'noise' ? 90 : usual + 3);
      // libjpeg interpolates chroma only in pictures more than four pixels wide.
      if (seen.width > 4) expect(difference(await decodeThumbnail(thumbnail), seen)).toBeLessThan(1.5);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

describe.skipIf(!hasSamples)('samples', () => {
  test('decode like libjpeg', async () => {
    // ALL_SAMPLES=1 takes the thousands of benchmark photos too.
    const folders = process.env.ALL_SAMPLES ? '*/**' : '{formats/*,photos/originals}';
    const names = globSync(`${folders}/*.jpg`, { cwd: SHARED }).filter(
      (name) => !/cymk|ari\.|12\.jpg/.test(name) || name.startsWith('photos'),
    );
    expect(names.length).toBeGreaterThan(100);
    for (const name of names) await expectLikeLibjpeg(readFileSync(`${SHARED}/${name}`), [8, 4, 1], name);
  });
});
