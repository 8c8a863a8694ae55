import { expect, test } from 'vitest';
import { shotQualityOf } from '../../core/imaging/shot-quality.ts';
import { burstOf, faultOfSuggested } from '../support/bursts.ts';
import { scene } from '../support/pictures.ts';

test.each([501, 502, 503, 504])('the good frame of burst %i beats blur, noise and bad exposure', async (seed) => {
  const frames = await burstOf(scene(seed, { width: 1280, height: 960 }), seed);
  expect(await faultOfSuggested(frames)).toBe('none');
});

test.each([
  [1, 0, { brightness: 0, blown: 0 }],
  [64, 0, { brightness: 0, blown: 0 }],
  [64, 255, { brightness: 255, blown: 1 }],
])('a flat picture %i pixels wide, of value %i, has no sharpness', (side, value, exposure) => {
  const data = new Uint8Array(3 * side * side).fill(value);
  expect(shotQualityOf({ width: side, height: side, data })).toEqual({ sharpness: 0, ...exposure });
});
