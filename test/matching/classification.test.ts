// The rules alone, on made-up measurements.
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readFacts } from '../../core/imaging/index.ts';
import { classifyEquality, classifyFiles } from '../../core/matching/classify/files.ts';
import { lineageOf } from '../../core/matching/classify/lineage.ts';
import { classifyThumbnails } from '../../core/matching/classify/thumbnails.ts';
import { hasOwnTables } from '../../core/model/claims.ts';
import { IDENTITY } from '../../core/model/transform.ts';
import { jpeg, scene } from '../support/pictures.ts';

const JPEG = { format: 'jpeg', width: 4000, height: 3000, bytes: 3e6, bitDepth: 8, lossless: false, metadata: {} };
const PNG = { ...JPEG, format: 'png', lossless: true };
const rounding = (hit, comb = -0.05) => ({ count: 5000, hit, comb, largeCount: 1000, largeHit: hit, step: 4 });
const NO_DETAIL = { count: 0, share: 0, level: 0, inCalm: 0.5, inBusy: 0.6 };
const DETAIL = { count: 900, share: 0.3, level: 4, inCalm: 1, inBusy: 6 };
const file = (measured = {}) => ({
  facts: JPEG,
  pixels: 12e6,
  meanStep: 8,
  gain: 1,
  gap: 3,
  rounding: rounding(0.2),
  detail: NO_DETAIL,
  grain: { count: 1000, shared: 0.9, otherEnergy: 1 },
  ripple: 0,
  ...measured,
});
const small = (measured = {}) => file({ pixels: 3e6, ...measured });
const SAME = { share: 0, graded: false, noisy: false, edgesInBoth: false, isPage: false };

describe('which file adds nothing', () => {
  it.each([
    ['its rounding is predicted', file(), small({ rounding: rounding(0.9) }), 'rounding'],
    [
      'it is predicted as it is, and fitted gains do worse',
      file({ plainRounding: rounding(0.7) }),
      file({ plainRounding: rounding(0.99), rounding: rounding(0.8, 0.6) }),
      'rounding',
    ],
    ['it lacks real detail', file({ detail: DETAIL }), small(), 'detail'],
    [
      'it is the JPEG, decoded',
      file({ plainRounding: rounding(1, 0.95) }),
      file({ facts: PNG, meanStep: undefined, rounding: undefined, gap: 0.2 }),
      'lossless-export',
    ],
  ])('the second, when %s', (_, first, second, proof) => {
    expect(lineageOf({ first, second })).toEqual({ lesser: 'second', proof, origin: 'first' });
    expect(lineageOf({ first: second, second: first })).toEqual({ lesser: 'first', proof, origin: 'second' });
  });

  it.each([
    ['one is merely larger and finer', file({ meanStep: 2 }), small()],
    ['the larger sits on the steps of the smaller', file(), small({ rounding: rounding(0.95, 0.5) })],
    [
      'fitted gains put a softened file back on its steps',
      file({ plainRounding: rounding(0.7) }),
      file({ plainRounding: rounding(0.96), rounding: rounding(0.99, 0.6) }),
    ],
    ['each predicts the other', file({ rounding: rounding(0.8) }), small({ rounding: rounding(0.9) })],
    ['too few coefficients show it', file(), small({ rounding: { ...rounding(0.99), count: 20 } })],
    ['the detail is grain', file({ detail: { ...DETAIL, inCalm: 5.5 } }), small()],
    ['the detail is sharpening', file({ detail: DETAIL, gain: 1.5 }), small()],
    ['the detail is the steps of an enlargement', file({ detail: DETAIL, ripple: 0.3 }), small()],
    ['the detail is dithering', file({ detail: DETAIL }), file()],
    ['the detail is aliasing', small({ detail: DETAIL }), file({ detail: { ...NO_DETAIL, inBusy: 5 } })],
    ['each has detail of its own', file({ detail: DETAIL }), small({ detail: DETAIL })],
    [
      "only detail speaks against a camera's file",
      file({ detail: DETAIL }),
      small({ facts: { ...JPEG, fromCamera: true } }),
    ],
    ['the lesser is deeper than the comparison', file({ detail: DETAIL }), small({ facts: { ...PNG, bitDepth: 16 } })],
  ])('neither, when %s', (_, first, second) => {
    expect(lineageOf({ first, second }).lesser).toBeUndefined();
  });
});

describe('what two files are to each other', () => {
  const predictions = { first: file(), second: small({ rounding: rounding(0.9) }) };

  it.each([
    [SAME, 'copy', 'rounding'],
    [{ ...SAME, share: 1e-5 }, 'edit', 'retouched'],
    [{ ...SAME, share: 0.2 }, 'edit', 'reworked'],
    [{ ...SAME, graded: true }, 'edit', 'graded'],
    [{ ...SAME, share: 1e-5, isPage: true, edgesInBoth: true }, 'similar', 'other-figures'],
  ])('with the differences %j: %s, by the rule %s', (differences, relation, rule) => {
    expect(classifyFiles(predictions, lineageOf(predictions), differences)).toMatchObject({ relation, rule });
  });

  it('never names a lesser file where anything differs', async () => {
    const flag = fc.boolean();
    const differences = fc.record({
      share: fc.constantFrom(0, 1e-6, 0.5),
      graded: flag,
      noisy: flag,
      edgesInBoth: flag,
      isPage: flag,
    });
    await fc.assert(
      fc.property(differences, (found) => {
        const { lesser } = classifyFiles(predictions, lineageOf(predictions), found);
        expect(lesser).toBe(found.share || found.graded || found.noisy ? undefined : 'second');
      }),
      { seed: 1 },
    );
  });

  it.each([
    [{ samePixels: true, clocks: 'apart' }, 'same-pixels'],
    [{ samePixels: false, clocks: 'apart' }, 'clocks-apart'],
    [{ samePixels: false, clocks: 'unknown', differingBytes: 1 }, 'rotted'],
    [{ samePixels: false, clocks: 'unknown', differingBytes: 2e6 }, undefined],
  ])('settles %j by the rule %s', (equality, rule) => {
    expect(classifyEquality(equality, [JPEG, JPEG])?.rule).toBe(rule);
  });
});

describe('what two thumbnails show', () => {
  const agreeing = {
    facts: { first: JPEG, second: JPEG },
    transform: IDENTITY,
    blocks: 700,
    agreeing: 400,
    correlation: 0.98,
    changed: 0,
    patches: [],
    graded: false,
    toneCorrelation: 1,
  };
  const patch = (more) => ({ changed: 30, patches: [{ share: 0.05, coversMiddle: false, repatterned: 30, ...more }] });

  it.each([
    [{}, { relation: 'copy' }],
    [{ graded: true }, { relation: 'edit', graded: true }],
    [{ graded: true, facts: { first: { ...JPEG, colourSpace: 'p3' }, second: JPEG } }, { relation: 'copy' }],
    [{ graded: true, facts: { first: { ...JPEG, format: 'heic' }, second: JPEG } }, { relation: 'copy' }],
    [patch({ addedTo: 'second' }), { relation: 'edit', overlaid: 'second' }],
    [patch({}), { relation: 'unrelated', rule: 'other-subject' }],
    [
      { graded: true, toneCorrelation: 0.2 },
      { relation: 'unrelated', rule: 'other-tones' },
    ],
    [{ correlation: 0.5 }, { relation: 'unrelated', rule: 'other-patterns' }],
  ])('%j is %j', (measured, verdict) => {
    expect(classifyThumbnails({ ...agreeing, ...measured })).toMatchObject(verdict);
  });
});

it("knows libjpeg's tables at every quality from a camera's", async () => {
  for (const quality of [3, 30, 49, 50, 75, 92, 97, 100]) {
    const facts = await readFacts(await jpeg(scene(1, { width: 16, height: 16 }), { quality }));
    expect(hasOwnTables(facts), String(quality)).toBe(false);
    expect(hasOwnTables({ ...facts, quantisation: facts.quantisation.with(7, 254) })).toBe(true);
  }
});
