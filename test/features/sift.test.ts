import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MIRROR_ORDER } from '../../core/features/extractor.ts';
import { loadOpenCvSift } from '../../core/features/opencv.ts';
import { sift } from '../../core/features/sift.ts';
import { currentModel } from '../../core/vlad/model.ts';
import { mirrorRows, rootSift } from '../../core/vlad/rows.ts';
import { mirror, random, scene, turn } from '../support/pictures.ts';
import { agreement, hasOpenCv, rotated, shrunk } from './agreement.ts';

const LIMIT = 400;
const photo = scene(1, { width: 500, height: 375 });

function painted(width, height, grey) {
  const data = new Uint8Array(width * height * 3);
  for (let at = 0; at < width * height; at++) {
    data.fill(Math.round(grey((at % width) + 0.5, Math.floor(at / width) + 0.5)), at * 3, at * 3 + 3);
  }
  return { width, height, data };
}

const bump = (x, y, sigma) => Math.exp(-(x * x + y * y) / (2 * sigma ** 2));

// Both extractors keep the same conventions, or one codebook and one alignment could not serve both.
for (const [name, load, installed] of [
  ['our SIFT', () => sift, true],
  ["OpenCV's SIFT", loadOpenCvSift, hasOpenCv()],
] as const) {
  describe.skipIf(!installed)(name, () => {
    const extract = (pixels, limit = LIMIT) => load()(pixels, limit);

    function expectSameFeatures({ pixels, place }, repeatability, reorder = (descriptors) => descriptors) {
      const { keypoints, descriptors } = extract(pixels, 4 * LIMIT);
      const found = agreement(extract(photo), { keypoints, descriptors: reorder(descriptors) }, place);
      expect(found.repeatability).toBeGreaterThan(repeatability);
      expect(found.sameAngle).toBeGreaterThan(0.8);
      expect(found.cosine).toBeGreaterThan(0.95);
      expect(found.matched).toBeGreaterThan(0.9);
      expect(Math.hypot(found.offset.x, found.offset.y)).toBeLessThan(0.1);
    }

    it.each([2, 3.5, 6, 11])('finds a blob of sigma %d at its middle and its size', (sigma) => {
      const [point] = extract(painted(200, 160, (x, y) => 40 + 180 * bump(x - 89.3, y - 81.4, sigma))).keypoints;
      expect(Math.hypot(point.x - 89.3, point.y - 81.4)).toBeLessThan(0.04 * sigma);
      // A difference of Gaussians is named by the lesser of its two, a sixth of an octave below their middle.
      expect((point.scale * 2 ** (1 / 6)) / sigma).toBeCloseTo(1, 1);
    });

    it.each([0, 50, 90, 200, 305])('points uphill, clockwise, on a slope at %d degrees', (degrees) => {
      const angle = (degrees * Math.PI) / 180;
      const slope = (x, y) => 2 * (x * Math.cos(angle) + y * Math.sin(angle));
      const [point] = extract(
        painted(64, 64, (x, y) => 128 + slope(x - 32, y - 32) + 30 * bump(x - 32, y - 32, 4)),
      ).keypoints;
      expect(Math.cos(point.angle - angle)).toBeGreaterThan(Math.cos(0.2));
    });

    it('is invariant to a quarter turn', () => {
      const place = ({ x, y, scale, angle }) => ({ x: photo.height - y, y: x, scale, angle: angle + Math.PI / 2 });
      expectSameFeatures({ pixels: turn(photo), place }, 0.85);
    });

    it.each([37, 200])('is invariant to a turn of %d degrees', (degrees) => {
      expectSameFeatures(rotated(photo, degrees), 0.6);
    });

    it.each([0.5, 0.7])('is invariant to scaling by %d', (by) => {
      expectSameFeatures(shrunk(photo, by), 0.6);
    });

    it('gives a mirror image the same descriptors in MIRROR_ORDER', () => {
      const place = ({ x, y, scale, angle }) => ({ x: photo.width - x, y, scale, angle: Math.PI - angle });
      const reorder = (bytes) => bytes.map((_, at) => bytes[at - (at % 128) + MIRROR_ORDER[at % 128]]);
      expectSameFeatures({ pixels: mirror(photo), place }, 0.85, reorder);
    });

    it('finds the same features through mist', () => {
      const pixels = { ...photo, data: photo.data.map((value) => Math.round(190 + value / 8)) };
      expectSameFeatures({ pixels, place: (point) => point }, 0.85);
    });

    it('keeps the strongest points', () => {
      const [few, many] = [extract(photo, 50), extract(photo)];
      expect([few.keypoints.length, many.keypoints.length]).toEqual([50, LIMIT]);
      const places = ({ keypoints }) => keypoints.slice(0, 50).map(({ x, y }) => [x, y]);
      expect(places(few)).toEqual(places(many));
    });

    it.each([0, 128, 255])('finds nothing in a flat picture of grey %d', (grey) => {
      expect(extract(painted(203, 150, () => grey))).toEqual({ keypoints: [], descriptors: new Uint8Array() });
    });

    it('stays within a picture of any size, and owes nothing to the picture before', async () => {
      const side = fc.oneof(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 150 }));
      const property = fc.property(side, side, fc.nat(), (width, height, seed) => {
        const next = random(seed);
        const noise = painted(width, height, () => 255 * next());
        const found = extract(noise);
        expect(found.descriptors).toHaveLength(found.keypoints.length * 128);
        const inside = ({ x, y, scale, angle }) =>
          x >= 0 && x <= width && y >= 0 && y <= height && scale >= 0.5 && Number.isFinite(angle);
        expect(found.keypoints.filter((point) => !inside(point))).toEqual([]);
        extract(painted(170, 90, () => 255 * next()));
        expect(extract(noise)).toEqual(found);
      });
      const examples = [
        [1, 1, 0],
        [3000, 1, 0],
        [2, 3000, 0],
        [16, 16, 0],
        [2000, 17, 0],
      ];
      await fc.assert(property, { seed: 1, numRuns: 40, examples });
    });
  });
}

describe('mirroring', () => {
  it('is undone by mirroring again', () => {
    expect([...MIRROR_ORDER].map((index) => MIRROR_ORDER[index])).toEqual([...Array(128).keys()]);
  });

  it("swaps the halves of a feature's hash", () => {
    const rows = rootSift(sift(photo, LIMIT).descriptors);
    const { featureHashing } = currentModel();
    const hashes = featureHashing.hash(rows);
    expect(new Set(hashes).size).toBeGreaterThan(200);
    expect(featureHashing.hash(mirrorRows(rows))).toEqual(hashes.map((_, at) => hashes[at ^ 8]));
  });
});

describe.skipIf(!hasOpenCv())("our SIFT beside OpenCV's", () => {
  it.each([1, 2, 3])('finds and describes the same points in scene %d', (seed) => {
    const pixels = scene(seed, photo);
    const found = agreement(sift(pixels, LIMIT), loadOpenCvSift()(pixels, 20_000));
    expect(found.repeatability).toBeGreaterThan(0.75);
    expect(found.sameAngle).toBeGreaterThan(0.8);
    expect(found.cosine).toBeGreaterThan(0.95);
    expect(found.matched).toBeGreaterThan(0.95);
    expect(Math.hypot(found.offset.x, found.offset.y)).toBeLessThan(0.1);
  });
});
