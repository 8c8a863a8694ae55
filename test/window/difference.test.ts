import { expect, test } from 'vitest';
import { decodeAt, type Pixels } from '../../core/imaging/index.ts';
import { findDifference, levelTones } from '../../renderer/compare/difference.ts';
import { crop, jpeg, scene } from '../support/pictures.ts';

const picture = scene(11);

function raster(
  { data, width, height }: Pixels,
  change: (value: number, x: number, y: number) => number = (value) => value,
) {
  const rgba = new Uint8ClampedArray(width * height * 4).fill(255);
  data.forEach((value, at) => {
    const pixel = Math.floor(at / 3);
    rgba[pixel * 4 + (at % 3)] = change(value, pixel % width, Math.floor(pixel / width));
  });
  return { width, height, data: rgba };
}

const blot = (value: number, x: number, y: number) => (x >= 304 && x < 314 && y >= 96 && y < 106 ? value ^ 128 : value);

test('compression and a shift of under a pixel are no difference', async () => {
  const frame = { x: 0, y: 0, width: 630, height: 470 };
  const copy = await decodeAt(await jpeg(crop(picture, { ...frame, x: 0.7, y: 0.5 }), { quality: 85 }), frame);
  expect(findDifference(raster(crop(picture, frame)), raster(copy))).toMatchObject({ share: 0, toneDiffers: false });
});

test('a small change is found, and nothing else', () => {
  const { spots } = findDifference(raster(picture), raster(picture, blot));
  expect(spots).toEqual([{ x: 304, y: 96, width: 16, height: 16 }]);
});

test('a slight change of tone is reported as such', () => {
  const lighter = raster(picture, (value) => value + 10);
  expect(findDifference(raster(picture), lighter)).toMatchObject({ share: 0, toneDiffers: true });
});

test('with tones levelled, a graded picture differs only where it was retouched', () => {
  const graded = raster(picture, (value, x, y) => 60 + 0.7 * blot(value, x, y));
  expect(findDifference(raster(picture), graded).share).toBeGreaterThan(0.05);
  const original = raster(picture);
  levelTones(original, graded);
  expect(findDifference(original, graded).spots).toEqual([expect.objectContaining({ x: 304, y: 96 })]);
});

test('what only one of them shows is left out', () => {
  const half = raster(picture, blot);
  half.data.fill(0, 0, half.data.length / 2);
  expect(findDifference(raster(picture), half).share).toBe(0);
});
