import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitArea, fitWithin, resize, type Size } from '../../core/imaging/index.ts';
import { orient } from '../../core/imaging/resize.ts';
import { mayBeAliased } from '../../core/imaging/sharpness.ts';
import { grainy } from '../support/edits.ts';
import { scene } from '../support/pictures.ts';
import { difference } from './support.ts';

const sizes = fc.record({ width: fc.integer({ min: 1, max: 90 }), height: fc.integer({ min: 1, max: 90 }) });

function drawn({ width, height }: Size, colour: (x: number, y: number) => number[]) {
  const data = new Uint8Array(3 * width * height);
  for (let at = 0; at < width * height; at++) data.set(colour(at % width, Math.floor(at / width)), 3 * at);
  return { width, height, data };
}

test('a flat colour stays exact between any two sizes', async () => {
  const flat = (size: Size) => drawn(size, () => [3, 130, 255]);
  const property = fc.property(sizes, sizes, (from, to) => difference(resize(flat(from), to), flat(to)) === 0);
  await fc.assert(property, { seed: 1 });
});

test.each([0.2, 0.5, 1, 2.7])('a fractional region lands where it should at scale %s', (scale) => {
  const ramps = drawn({ width: 64, height: 64 }, (x, y) => [4 * x, 4 * y, 0]);
  const region = { x: 10.5, y: 13.25, width: 40, height: 30 };
  const { data, width, height } = resize(ramps, { width: 40 * scale, height: 30 * scale }, region);
  for (let at = 0; at < width * height; at++) {
    expect(data[3 * at] / 4 + 0.5).toBeCloseTo(region.x + ((at % width) + 0.5) / scale, 0.5);
    expect(data[3 * at + 1] / 4 + 0.5).toBeCloseTo(region.y + (Math.floor(at / width) + 0.5) / scale, 0.5);
  }
});

test('reducing does not alias', () => {
  const stripes = drawn({ width: 400, height: 8 }, (x) => Array(3).fill(255 * (x % 2)));
  const { data } = resize(stripes, { width: 93, height: 1 });
  for (const level of data.subarray(9, -9)) expect(Math.abs(level - 127.5)).toBeLessThan(3);
});

test('orientations move the corners as EXIF says', () => {
  const corners = drawn({ width: 2, height: 2 }, (x, y) => Array(3).fill(1 + x + 2 * y));
  const seen = [1, 2, 3, 4, 5, 6, 7, 8].map((way) => orient(corners, way).data.filter((_, at) => at % 3 === 0));
  expect(seen.map((levels) => levels.join('')).join()).toBe('1234,2143,4321,3412,1324,3142,4231,2413');
});

test('fitting keeps the shape, never enlarges and never gives an empty side', () => {
  expect(fitArea({ width: 4000, height: 3000 }, 500 * 375)).toEqual({ width: 500, height: 375 });
  expect(fitWithin({ width: 100, height: 50 }, 320)).toEqual({ width: 100, height: 50 });
  expect(fitWithin({ width: 30_000, height: 2 }, 320)).toEqual({ width: 320, height: 1 });
});

test('a thumbnail made by dropping pixels is told from a filtered one', () => {
  for (const seed of [1, 2, 3]) {
    const photo = grainy(scene(seed, { width: 1280, height: 960 }), seed, 60);
    const size = { width: 320, height: 240 };
    const data = new Uint8Array(3 * 320 * 240).map((_, at) => {
      const [x, y] = [Math.floor(at / 3) % 320, Math.floor(at / 960)];
      return photo.data[3 * (4 * y * 1280 + 4 * x) + (at % 3)];
    });
    expect([mayBeAliased({ ...size, data }), mayBeAliased(resize(photo, size))]).toEqual([true, false]);
  }
});
