import { resolve } from 'node:path';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { coalesce, type Area } from '../../core/disk/areas.ts';
import { fromDisk, isInside, onDisk } from '../../core/disk/paths.ts';

it('stores any bytes as well-formed text, and gives them back', async () => {
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc.string({ unit: 'binary', maxLength: 3 }).map((text) => Buffer.from(text)),
    fc.constant(Buffer.from('\u{10ff80}')),
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    const bytes = Buffer.concat(pieces);
    expect(fromDisk(bytes).isWellFormed()).toBe(true);
    expect(Buffer.from(onDisk(fromDisk(bytes))).equals(bytes)).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
  expect(fromDisk(Buffer.from('été 📷.jpg'))).toBe('été 📷.jpg');
});

it('knows a folder from a namesake', () => {
  expect(isInside(resolve('/a/b/c'), resolve('/a/b'))).toBe(true);
  expect(isInside(resolve('/a/bc'), resolve('/a/b'))).toBe(false);
  expect(isInside(resolve('/a'), resolve('/'))).toBe(true);
});

it('coalesces areas so that each directory is listed once if it was asked for, and otherwise never', async () => {
  const path = fc.array(fc.constantFrom('a', 'ab', 'b'), { maxLength: 3 }).map((names) => resolve('/', ...names));
  const listings = (areas: Area[], directory: string) =>
    areas.filter((area) => (area.deep ? isInside(directory, area.path) : directory === area.path)).length;
  const property = fc.property(fc.array(fc.record({ path, deep: fc.boolean() })), path, (areas, directory) => {
    expect(listings(coalesce(areas), directory)).toBe(Math.min(1, listings(areas, directory)));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
