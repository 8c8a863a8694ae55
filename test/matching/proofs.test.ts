// What may be marked, and what must not, on the files themselves and through the whole library.
import * as fc from 'fast-check';
import { basename } from 'node:path';
import { describe, expect, it } from 'vitest';
import { decodeAt, readFacts } from '../../core/imaging/index.ts';
import { IDENTITY } from '../../core/model/transform.ts';
import { withXmp } from '../imaging/support.ts';
import * as edits from '../support/edits.ts';
import { sandbox } from '../support/library.ts';
import { crop, jpeg, png, saved, scene, turn, withExif } from '../support/pictures.ts';

const photo = (seed, size = { width: 800, height: 600 }) => edits.grainy(scene(seed, size), seed, 5);
const decoded = async (bytes) => decodeAt(bytes, await readFacts(bytes));

/** Each file's row in its group of duplicates, by name. */
async function scanned(files) {
  const box = sandbox();
  for (const [name, bytes] of Object.entries(files)) box.write(name, await bytes);
  const library = await box.open();
  await library.scanner.scan();
  const { groups } = JSON.parse(library.groups.export('json'));
  const members = groups.filter(({ kind }) => kind === 'duplicates').flatMap(({ photos }) => photos);
  const rows = Object.fromEntries(members.map((member) => [basename(member.path), member]));
  const marked = Object.keys(rows).filter((name) => rows[name].suggestion === 'remove');
  return { library, rows, marked: marked.sort() };
}

describe('the original', () => {
  it('leads its exports and stays, however much better they look', async () => {
    const bytes = await jpeg(photo(1), { quality: 85 });
    const original = await decoded(bytes);
    const { rows } = await scanned({
      'z.jpg': bytes,
      'print.jpg': jpeg(edits.shrunk(original, 1.25), { quality: 75 }),
      'poster.jpg': jpeg(await edits.sharpened(edits.shrunk(original, 1.5), 1), { quality: 97 }),
      'sharp.jpg': jpeg(await edits.sharpened(original, 0.7), { quality: 98 }),
      'grain.png': png(edits.grainy(original, 2, 6)),
      'bright.jpg': jpeg(edits.graded(original), { quality: 99 }),
    });
    expect(Object.keys(rows)).toHaveLength(6);
    expect(rows['z.jpg']).toMatchObject({ relation: 'keeper', suggestion: 'keep' });
    expect(rows['grain.png'].reason).toContain("can't tell which came first");
  });

  const STEPS = {
    resize: (pixels, amount) => edits.shrunk(pixels, 0.6 + amount),
    sharpen: (pixels, amount) => edits.sharpened(pixels, 0.2 + 1.3 * amount),
    soften: (pixels, amount) => edits.softened(pixels, 0.4 + amount / 2),
    grain: (pixels, amount) => edits.grainy(pixels, 7, 2 + 10 * amount),
    none: (pixels) => pixels,
  };
  const FORMATS = {
    jpg: (pixels, Q) => jpeg(pixels, { quality: Q }),
    webp: (pixels, Q) => saved(pixels, (image) => image.webpsaveBuffer({ Q, effort: 0, keep: 'none' })),
    png,
  };
  const step = fc.record({
    change: fc.constantFrom(...Object.keys(STEPS)),
    amount: fc.integer({ min: 0, max: 100 }).map((percent) => percent / 100),
    format: fc.constantFrom('jpg', 'jpg', 'jpg', 'webp', 'png'),
    quality: fc.integer({ min: 60, max: 100 }),
    rating: fc.option(fc.integer({ min: 1, max: 5 }), { freq: 2 }),
  });

  it('is never marked after random chains of changes, unless a file that stays has all its pixels and tags', async () => {
    const { CHAINS = 14, SEED = 1 } = process.env;
    const options = { seed: Number(SEED), numRuns: Number(CHAINS), unbiased: true };
    const chains = await fc.sample(fc.array(step, { minLength: 2, maxLength: 4 }), options);
    const files = {};
    for (const [number, chain] of chains.entries()) {
      let pixels = photo(100 * options.seed + number, { width: 560, height: 420 });
      for (const [place, { change, amount, format, quality, rating }] of chain.entries()) {
        const bytes = await FORMATS[format](place ? await STEPS[change](pixels, amount) : pixels, quality);
        files[`${number}-${place}.${format}`] =
          rating && format === 'jpg' ? withXmp(bytes, `xmp:Rating="${rating}"`) : bytes;
        pixels = await decoded(bytes);
      }
    }
    const { rows, marked } = await scanned(files);
    for (const name of marked.filter((name) => name.includes('-0.'))) {
      const [first, stayer] = [files[name], files[basename(rows[name].of)]];
      expect(Buffer.compare((await decoded(first)).data, (await decoded(stayer)).data), name).toBe(0);
      expect([undefined, (await readFacts(stayer)).metadata.rating], name).toContain(
        (await readFacts(first)).metadata.rating,
      );
    }
    expect(marked.length).toBeGreaterThan(0);
  });
});

describe('a difference', () => {
  it('of a few pixels in a large photo is a retouch, and Compare shows it', async () => {
    const bytes = await jpeg(photo(2, { width: 3000, height: 2000 }), { quality: 92 });
    const healed = jpeg(edits.retouched(await decoded(bytes), 14), { quality: 85 });
    const { library, rows, marked } = await scanned({ 'a.jpg': bytes, 'b.jpg': healed });
    expect([rows['b.jpg'].relation, rows['b.jpg'].reason, marked]).toEqual(['edit', 'retouched', []]);
    const [a, b] = library.photos.page({ offset: 0, limit: 2 }).items.map(({ contentId }) => contentId);
    expect(await library.photos.differences(a, b, IDENTITY, false)).toMatchObject({
      spots: [expect.anything()],
      graded: false,
    });
  });

  it('is not shown for a lesser copy, a crop, or a grade whose tones are ignored', async () => {
    const part = { x: 200, y: 150, width: 400, height: 300 };
    const pictures = {
      a: photo(3),
      small: edits.shrunk(photo(3), 0.6),
      crop: crop(photo(3), part),
      light: edits.toned(photo(3), (value) => 20 + 0.9 * value),
    };
    const { library } = await scanned(
      Object.fromEntries(Object.entries(pictures).map(([name, pixels]) => [name, jpeg(pixels)])),
    );
    const { items } = library.photos.page({ offset: 0, limit: 4 });
    const idOf = (name) => items.find(({ path }) => basename(path) === name).contentId;
    const against = (name, transform, ignoreTone) =>
      library.photos.differences(idOf('a'), idOf(name), transform, ignoreTone);
    const none = { share: 0, graded: false, allOver: false };
    expect(await against('small', IDENTITY, false)).toMatchObject(none);
    expect(await against('crop', [0.5, 0, 0, 0.5, 0.25, 0.25], false)).toMatchObject({ ...none, frame: 'second' });
    expect(await against('light', IDENTITY, true)).toMatchObject(none);
    expect(await against('light', IDENTITY, false)).toMatchObject({ graded: true });
  });

  it('of one level in one pixel keeps two lossless files, and equal pixels in another format do not', async () => {
    const tall = scene(4, { width: 300, height: 4000 });
    const changed = { ...tall, data: tall.data.with(3 * 300 * 3500, tall.data[3 * 300 * 3500] ^ 1) };
    const tiff = saved(tall, (image) => image.tiffsaveBuffer({ keep: 'none' }));
    const { marked } = await scanned({ 'a.png': png(tall), 'b.png': png(changed), 'c.tif': tiff });
    expect(marked).toHaveLength(1);
    expect(marked).not.toContain('b.png');
  });

  it('below 8 bits, or in alpha alone, is one too', async () => {
    const dark = (seed) =>
      saved(edits.grainy(edits.blank(320, 240, [100, 100, 100]), seed, 40), (image) =>
        image.linear(1, 540).cast('ushort').copy({ interpretation: 'rgb16' }).pngsaveBuffer({ bitdepth: 16 }),
      );
    const logo = (text) =>
      saved(edits.written(edits.blank(400, 160, [0, 0, 0]), text, 30, 40, 14, [255, 255, 255]), (image) =>
        image.newFromImage([255, 255, 255]).bandjoin(image.extractBand(0)).pngsaveBuffer(),
      );
    expect(
      (await scanned({ 'a.png': dark(1), 'b.png': dark(2), 'c.png': logo('Bakery'), 'd.png': logo('Garage') })).rows,
    ).toEqual({});
  });

  it('of one bit in the file is rot, and neither is marked', async () => {
    const good = await jpeg(photo(5));
    const at = good.findIndex((byte, at) => at > 0.9 * good.length && byte < 0xf0 && good[at - 1] !== 0xff);
    const { rows, marked } = await scanned({ 'a.jpg': good, 'b.jpg': good.with(at, good[at] ^ 1) });
    expect(marked).toEqual([]);
    expect(
      Object.values(rows)
        .map(({ reason }) => reason)
        .join(),
    ).toContain('corrupted');
  });
});

describe('a copy', () => {
  const inP3 = (pixels) => saved(pixels, (image) => image.jpegsaveBuffer({ Q: 92, profile: 'p3' }));

  it('that dropped its profile, or was converted to sRGB, goes, and the wider file never does', async () => {
    const vivid = edits.toned(photo(6), (value, at) => value * [1.25, 1, 0.6][at % 3]);
    const master = await inP3(vivid);
    const { marked } = await scanned({
      'master.jpg': master,
      'messenger.jpg': jpeg(edits.shrunk(vivid, 0.6), { quality: 75 }),
      'web.jpg': jpeg(edits.shrunk(await decoded(master), 0.7), { quality: 75 }),
      'other.png': png(photo(7)),
      'wide.jpg': inP3(edits.shrunk(photo(7), 0.5)),
    });
    expect(marked).toEqual(['messenger.jpg', 'web.jpg']);
  });

  it('of a photo that is stored on its side goes', async () => {
    const sideways = turn(turn(turn(photo(8, { width: 603, height: 805 }))));
    const bytes = await saved(sideways, (image) => withExif(image, { Orientation: 6 }).jpegsaveBuffer({ Q: 93 }));
    const again = saved(sideways, (image) => withExif(image, { Orientation: 6 }).jpegsaveBuffer({ Q: 60 }));
    const upright = jpeg(edits.shrunk(await decoded(bytes), 0.7), { quality: 75 });
    expect((await scanned({ 'a.jpg': bytes, 'b.jpg': again, 'c.jpg': upright })).marked).toEqual(['b.jpg', 'c.jpg']);
  });

  it('with equal pixels is one capture whatever its clock says, and stays for that clock', async () => {
    const at = (time) => jpeg(photo(9), { exif: { DateTimeOriginal: `2024:05:17 ${time}` } });
    const { rows, marked } = await scanned({ 'a.jpg': at('14:03:09'), 'b.jpg': at('14:10:21') });
    expect([Object.keys(rows).length, marked]).toEqual([2, []]);
  });
});
