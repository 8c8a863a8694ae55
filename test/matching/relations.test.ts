// The judgements that a photographer would make, through the whole library.
import { basename } from 'node:path';
import { describe, expect, it } from 'vitest';
import { decodeAt, resize } from '../../core/imaging/index.ts';
import { memberWords } from '../../core/model/reasons/index.ts';
import { apply } from '../../core/model/transform.ts';
import * as edits from '../support/edits.ts';
import { sandbox } from '../support/library.ts';
import { crop, jpeg, mirror, png, scene, turn } from '../support/pictures.ts';

const photo = (seed) => edits.grainy(scene(seed, { width: 960, height: 720 }), seed);

/** Scans the files, one scan for each set, and returns the members of the groups by name. */
async function grouped(...sets) {
  const box = sandbox();
  const library = await box.open();
  for (const files of sets) {
    for (const [name, bytes] of Object.entries(files)) box.write(name, await bytes);
    await library.scanner.scan();
  }
  const groupsOf = (kind) =>
    library.groups
      .get(library.groups.ids({ kind, sort: 'gain' }), 100)
      .map(({ members }) =>
        Object.fromEntries(
          members.map((member) => [basename(member.photo.path), { ...member, reason: memberWords(member) }]),
        ),
      );
  return { library, duplicates: groupsOf('duplicates'), similar: groupsOf('similar') };
}

const verdicts = (group) =>
  Object.fromEntries(
    Object.entries(group).map(([name, { relation, suggestion }]) => [name, `${relation} ${suggestion}`]),
  );

describe('versions of one photo', () => {
  it('marks the copies and keeps the original', async () => {
    const original = photo(1);
    const { duplicates } = await grouped({
      'z.jpg': jpeg(original),
      'z (1).jpg': jpeg(original),
      'compressed.jpg': jpeg(original, { quality: 40 }),
      'small.jpg': jpeg(edits.shrunk(original, 0.4), { quality: 75 }),
      'enlarged.jpg': jpeg(edits.shrunk(edits.shrunk(original, 0.5), 3)),
      'stretched.jpg': jpeg(resize(original, { width: 500, height: 500 })),
      'other.jpg': jpeg(photo(2)),
    });
    expect(duplicates.map(verdicts)).toEqual([
      {
        'z.jpg': 'keeper keep',
        'z (1).jpg': 'identical remove',
        'compressed.jpg': 'copy remove',
        'small.jpg': 'copy remove',
        'enlarged.jpg': 'copy keep', // all that it has lost is grain, which proves nothing
        'stretched.jpg': 'copy remove',
      },
    ]);
    expect(duplicates[0]['small.jpg'].reason).toBe('smaller copy, 384x288');
  });

  it('keeps a JPEG over its larger re-save and its lossless export', async () => {
    const bytes = await jpeg(photo(3), { quality: 80 });
    const opened = await decodeAt(bytes, { width: 960, height: 720 });
    const { duplicates } = await grouped({
      'a.jpg': jpeg(opened, { quality: 95 }),
      'b.png': png(opened),
      'z.jpg': bytes,
    });
    expect(duplicates.map(verdicts)).toEqual([
      { 'z.jpg': 'keeper keep', 'a.jpg': 'copy keep', 'b.png': 'copy remove' },
    ]);
  });

  it('finds each edit, says what it is, and marks none', async () => {
    const original = photo(4);
    const expected = {
      'quarter.jpg': [crop(original, { x: 400, y: 100, width: 480, height: 360 }), 'crop, 25% of the frame'],
      'mirrored.jpg': [mirror(original), 'mirrored'],
      'turned.jpg': [turn(original), 'turned'],
      'level.jpg': [edits.straightened(original), 'straightened'],
      'graded.jpg': [edits.graded(original), 'tone or colour'],
      'mono.jpg': [edits.blackAndWhite(original), 'black and white'],
      'signed.jpg': [edits.watermarked(original), 'watermark'],
      'framed.jpg': [edits.framed(original), 'framed'],
      'screen.jpg': [edits.screenshot(original), 'screenshot'],
    };
    const files = Object.entries(expected).map(([name, [pixels]]) => [name, jpeg(pixels, { quality: 80 })]);
    const { duplicates, library } = await grouped({ ...Object.fromEntries(files), 'z.jpg': jpeg(original) });
    expect(duplicates).toHaveLength(1);
    const [group] = duplicates;
    expect(group['z.jpg'].relation).toBe('keeper');
    for (const [name, [, reason]] of Object.entries(expected)) {
      expect(group[name], name).toMatchObject({
        relation: 'edit',
        suggestion: 'keep',
        reason: expect.stringContaining(reason),
      });
    }
    const [x, y] = apply(await library.groups.transform(group['quarter.jpg'].photo.id, group['z.jpg'].photo.id), 0, 0);
    expect(Math.hypot(x * 960 - 400, y * 720 - 100)).toBeLessThan(3);
  });

  it('never marks added grain, a darkened edge or a small caption', async () => {
    const original = edits.grainy(scene(9, { width: 960, height: 720 }), 9, 4);
    const vignette = edits.toned(
      original,
      (value, at) => value * (at < 960 * 3 * 150 ? 0.9 + at / (960 * 3 * 1500) : 1),
    );
    const caption = edits.written(original, '2024', 40, 680, 3, [255, 255, 255]);
    for (const edit of [edits.grainy(original, 10, 24), vignette, caption]) {
      const { library } = await grouped({ 'a.jpg': jpeg(original), 'b.jpg': jpeg(edit, { quality: 85 }) });
      const { groups, marked } = library.groups.totals();
      expect({ groups: groups.duplicates + groups.similar, marked }).toEqual({ groups: 1, marked: 0 });
    }
  });

  it('finds the copy of a picture without features, which has too little in it for a proof', async () => {
    const fog = edits.grainy(resize(scene(5, { width: 3, height: 2 }), { width: 800, height: 600 }), 5, 6);
    const { duplicates } = await grouped({ 'fog.jpg': jpeg(fog), 'small.jpg': jpeg(edits.shrunk(fog, 0.5)) });
    expect(duplicates.map(verdicts)).toEqual([{ 'fog.jpg': 'keeper keep', 'small.jpg': 'copy keep' }]);
  });

  it('groups, and does not mark, a copy whose clock was corrected', async () => {
    const at = (time) => ({ exif: { DateTimeOriginal: `2024:05:17 ${time}` } });
    const { duplicates } = await grouped({
      'a.jpg': jpeg(photo(6), at('14:03:09')),
      'b.jpg': jpeg(edits.shrunk(photo(6), 0.5), at('16:03:09')),
    });
    expect(duplicates.map(verdicts)).toEqual([{ 'a.jpg': 'keeper keep', 'b.jpg': 'copy keep' }]);
  });

  it('gives the same groups whatever the order in which files arrive', async () => {
    const [one, other] = [photo(7), photo(8)];
    const files = await Promise.all(
      [
        one,
        mirror(one),
        edits.shrunk(one, 0.5),
        edits.framed(one),
        edits.shrunk(edits.framed(one), 0.6),
        other,
        edits.shrunk(other, 0.7),
      ].map(async (pixels, index) => ({ [`${index}.jpg`]: await jpeg(pixels) })),
    );
    const [forward, backward] = [await grouped(...files), await grouped(...files.toReversed())];
    expect(forward.duplicates).toHaveLength(2);
    expect(backward.duplicates.map(verdicts)).toEqual(forward.duplicates.map(verdicts));
  });
});

describe('pictures that only look alike', () => {
  const black = edits.blank(640, 480, [3, 3, 6]);
  const [first, second] = [photo(10), photo(11)];
  const lookAlikes = {
    'one form with other figures': () => [
      edits.form(['12.80', '44.15', '70.02']),
      edits.form(['93.57', '28.61', '35.49']),
    ],
    'two forms one digit apart': () => [
      edits.form(['12.80', '44.15', '70.03']),
      edits.form(['12.80', '44.15', '70.08']),
    ],
    'two chats in one app': () => [
      edits.chat(['lunch at one', 'bring keys', 'see you']),
      edits.chat(['train is late', 'call back', 'good night']),
    ],
    'photos that share a watermark': () => [edits.watermarked(first), edits.watermarked(second)],
    'photos that share a frame': () => [edits.framed(first), edits.framed(second)],
    'screenshots of two photos': () => [edits.screenshot(first), edits.screenshot(second)],
    'different icons on black': () =>
      ['A', 'K'].map((icon) => edits.written(black, icon, 290, 190, 20, [255, 255, 255])),
    'dark frames': () => [edits.grainy(black, 1), edits.grainy(black, 2)],
    'two exposures from a tripod': () =>
      [1, 2].map((seed) => edits.grainy(scene(12, { width: 960, height: 720 }), seed)),
  };
  it.each(Object.keys(lookAlikes))('%s are not duplicates', async (name) => {
    const [a, b] = lookAlikes[name]();
    expect((await grouped({ 'a.jpg': jpeg(a), 'b.jpg': jpeg(b) })).duplicates).toEqual([]);
  });

  it.each([20, 200, 500, 760])('never marks a frame that differs only in a face, at x = %i', async (x) => {
    const blink = edits.pasted(first, crop(second, { x: 300, y: 300, width: 24, height: 24 }), x, 200);
    const { library } = await grouped({ 'a.jpg': jpeg(first), 'b.jpg': jpeg(blink) });
    const { groups, marked } = library.groups.totals();
    expect({ groups: groups.duplicates + groups.similar, marked }).toEqual({ groups: 1, marked: 0 });
  });

  it('does not call photos similar for their watermark or chrome', async () => {
    const pictures = [
      edits.watermarked(first),
      edits.watermarked(second),
      edits.screenshot(photo(13)),
      edits.screenshot(photo(14)),
    ];
    const { similar } = await grouped(
      Object.fromEntries(pictures.map((pixels, index) => [`${index}.jpg`, jpeg(pixels)])),
    );
    expect(similar).toEqual([]);
  });

  it('makes a 30-frame pan one series, and no duplicates', async () => {
    const view = scene(15, { width: 1280, height: 960 });
    const frames = Array.from({ length: 30 }, (_, frame) => [
      `${frame}.jpg`,
      jpeg(crop(view, { x: frame * 16, y: 200, width: 640, height: 480 })),
    ]);
    const { duplicates, similar } = await grouped(Object.fromEntries(frames));
    expect(duplicates).toEqual([]);
    expect(similar.map((group) => Object.keys(group).length)).toEqual([30]);
  });

  it('tells the frames of a burst apart by their times, and names the sharpest', async () => {
    const at = (fraction) => ({ exif: { DateTimeOriginal: '2024:05:17 14:03:09', SubSecTimeOriginal: fraction } });
    const soft = edits.shrunk(edits.shrunk(first, 0.25), 4);
    const { duplicates, similar } = await grouped({ 'a.jpg': jpeg(soft, at('10')), 'b.jpg': jpeg(first, at('20')) });
    expect(duplicates).toEqual([]);
    expect(similar.map(verdicts)).toEqual([{ 'b.jpg': 'keeper keep', 'a.jpg': 'similar keep' }]);
  });
});
