import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { COLOUR_BYTES, COLOUR_LENGTH, LAYOUT_BYTES } from '../../core/features/appearance.ts';
import { nearest } from '../../core/vlad/nearest.ts';
import { indexedBytes, packVector } from '../../core/vlad/vector.ts';
import { random } from '../support/pictures.ts';
import { bitsOf, dot, split } from './rows.ts';

/** Layouts are all much alike, and a fifth of the cells are empty. */
function randomParts(words, next) {
  const bytes = (length, from, range) => Array.from({ length }, () => from + Math.floor(range * next()));
  const cell = () => (next() < 0.2 ? bytes(16, 0, 0) : bytes(16, 0, 256));
  const cells = () => Array.from({ length: words }, cell).flat();
  return {
    layout: bytes(LAYOUT_BYTES, 100, 12),
    colour: bytes(COLOUR_BYTES, 0, 45),
    cells: cells(),
    mirroredCells: cells(),
  };
}

/** The squared agreement of the cells that both have, over the geometric mean of how many each has. */
function cellAgreement(first, second) {
  const [a, b] = [first, second].map((cells) => split(bitsOf(cells), 128));
  const filled = (bits) => bits.includes(1);
  const agreements = a.map((bits, cell) => {
    const same = bits.filter((bit, at) => bit === b[cell][at]).length;
    return filled(bits) && filled(b[cell]) ? Math.max(0, same / 64 - 1) ** 2 : 0;
  });
  const cells = Math.sqrt(a.filter(filled).length * b.filter(filled).length);
  return cells && agreements.reduce((sum, value) => sum + value) / cells;
}

function reference(query, other, { layoutWeight, colourWeight }) {
  const apart = query.layout.reduce((sum, value, at) => sum + Math.abs(value - other.layout[at]), 0) / LAYOUT_BYTES;
  const plain = cellAgreement(query.cells, other.cells) + layoutWeight * Math.max(0, 1 - apart / 4);
  const inMirror = cellAgreement(query.mirroredCells, other.cells);
  const colour = (colourWeight * dot(query.colour, other.colour)) / COLOUR_LENGTH ** 2;
  return { score: Math.max(plain, inMirror) + colour, lead: inMirror - plain };
}

function shardsOf(photos, size) {
  const indexed = photos.map(packVector).map((vector) => vector.subarray(0, indexedBytes(vector)));
  return Array.from({ length: Math.ceil(photos.length / size) }, (_, shard) => {
    const run = indexed.slice(shard * size, (shard + 1) * size);
    return { ids: Int32Array.from(run, (_, at) => idOf(shard * size + at)), vectors: Buffer.concat(run) };
  });
}

const idOf = (index) => 3 * index + 1;

describe('nearest', () => {
  it('gives what scoring every earlier photo and sorting gives', async () => {
    const weight = fc.constantFrom(0, 0.2);
    const cases = fc.record({
      words: fc.constantFrom(1, 3, 7),
      photos: fc.nat(300),
      shardSize: fc.constantFrom(7, 128, 200),
      limits: fc.array(fc.nat(1000), { maxLength: 3 }),
      wanted: fc.record({ count: fc.integer({ min: 1, max: 30 }), layoutWeight: weight, colourWeight: weight }),
      seed: fc.nat(),
    });
    const property = fc.property(cases, ({ words, photos, shardSize, limits, wanted, seed }) => {
      const next = random(seed);
      const library = Array.from({ length: photos }, () => randomParts(words, next));
      const queries = limits.map(() => randomParts(words, next));
      const asked = queries.map((parts, at) => ({ vector: packVector(parts), before: limits[at] }));
      const lists = nearest(asked, shardsOf(library, shardSize), wanted);
      expect(lists).toHaveLength(queries.length);
      lists.forEach((list, at) => {
        const earlier = library.filter((_, index) => idOf(index) < limits[at]);
        const scored = new Map(earlier.map((other, index) => [idOf(index), reference(queries[at], other, wanted)]));
        const best = [...scored.values()].sort((a, b) => b.score - a.score).slice(0, wanted.count);
        expect(list.map(({ score }) => score)).toEqual(best.map(({ score }) => expect.closeTo(score, 5)));
        expect(new Set(list.map(({ id }) => id)).size).toBe(list.length);
        for (const { id, score, mirrored } of list) {
          expect(score).toBeCloseTo(scored.get(id).score, 5);
          expect(scored.get(id).lead * (mirrored ? 1 : -1)).toBeGreaterThan(-1e-6);
        }
      });
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  it('scores the same picture 1, plain or mirrored, and puts the later of equals first', () => {
    const next = random(1);
    const photo = randomParts(64, next);
    const library = [photo, randomParts(64, next), { ...photo, cells: photo.mirroredCells }, photo];
    const wanted = { count: 3, layoutWeight: 0, colourWeight: 0 };
    expect(nearest([{ vector: packVector(photo), before: Infinity }], shardsOf(library, 3), wanted)).toEqual([
      [
        { id: idOf(3), score: 1, mirrored: false },
        { id: idOf(2), score: 1, mirrored: true },
        { id: idOf(0), score: 1, mirrored: false },
      ],
    ]);
  });
});
