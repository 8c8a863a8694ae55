import { readFileSync } from 'node:fs';
import { PREVIEW_AREA } from '../../core/imaging/decode.ts';
import { encodeJpeg, THUMBNAIL_SIDE } from '../../core/imaging/encode.ts';
import { fitArea, fitWithin, resize, sniff } from '../../core/imaging/index.ts';
import { renderWithVips } from '../../core/imaging/readers/general.ts';
import { openJpeg } from '../../core/imaging/readers/jpeg.ts';
import { encodeSmallJpeg } from '../../core/imaging/thumbnail-encoder.ts';
import { withVips } from '../../core/imaging/vips.ts';
import { describePhoto } from '../../core/scan/tasks.ts';
import { hashOf } from '../../core/disk/reading.ts';
import { median, report, seconds } from './timing.ts';
import { photosIn } from './versions.ts';

const RUNS = 3;
/** The least share of the preview's side that a reduced decoding may have, as in a scan. */
const MARGIN = 0.9;
const THUMBNAIL_QUALITY = 80;

const timed = async (work: () => unknown) => {
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await seconds(work));
  return median(runs);
};

/** What Twinlens's own JPEG decoder and thumbnail encoder each save over wasm-vips, on one thread. */
export async function benchCodecs(folder: string) {
  const start = await seconds(() => withVips(() => undefined));
  const total = { scan: 0, ownDecoder: 0, vipsDecoder: 0, ownEncoder: 0, vipsEncoder: 0 };
  let count = 0;
  for (const path of photosIn(folder)) {
    const bytes = readFileSync(path);
    if (sniff(bytes) !== 'jpeg') continue;
    const source = openJpeg(bytes);
    const size = fitArea(source, PREVIEW_AREA);
    const shrink = [8, 4, 2].find((by) => source.width / by >= MARGIN * size.width) ?? 1;
    const loading = {
      options: `shrink=${shrink}`,
      frame: { width: source.width / shrink, height: source.height / shrink },
    };
    const { pixels } = await source.render(size, 'preview');
    const small = resize(pixels, fitWithin(pixels, THUMBNAIL_SIDE));
    total.ownDecoder += await timed(() => source.render(size, 'preview'));
    total.vipsDecoder += await timed(() => renderWithVips(bytes, 'jpeg', size, source.space, loading));
    total.ownEncoder += await timed(() => encodeSmallJpeg(small));
    total.vipsEncoder += await timed(() => encodeJpeg(small, THUMBNAIL_QUALITY));
    total.scan += await timed(() => {
      const read = readFileSync(path);
      hashOf(read);
      return describePhoto({ bytes: read, extractor: 'wasm' });
    });
    count++;
  }
  if (count === 0) throw new Error(`${folder} has no JPEG file.`);
  const perPhoto = (what: string, time: number) => report(what, (1000 * time) / count, 'ms a photo');
  perPhoto(`Reading, hashing and describing ${count} JPEG files`, total.scan);
  for (const part of ['Decoder', 'Encoder'] as const) {
    const [own, vips] = [total[`own${part}`], total[`vips${part}`]];
    perPhoto(`${part}: Twinlens's own`, own);
    perPhoto(`${part}: wasm-vips`, vips);
    report(`${part}: that work would grow with wasm-vips by`, (100 * (vips - own)) / total.scan, '%');
  }
  report('Starting wasm-vips, once for each worker, if either is used', 1000 * start, 'ms');
}
