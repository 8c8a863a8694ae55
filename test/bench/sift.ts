// Our SIFT against OpenCV's on the same pixels, each on one thread: time, agreement and invariance.
import { Command } from 'commander';
import { messageOf } from '../../core/basics/errors.ts';
import type { Extractor } from '../../core/features/extractor.ts';
import { loadOpenCvSift } from '../../core/features/opencv.ts';
import { FEATURE_LIMIT } from '../../core/features/packed.ts';
import { sift } from '../../core/features/sift.ts';
import type { Pixels } from '../../core/imaging/index.ts';
import { agreement, mean, rotated, shrunk, type Agreement, type View } from '../features/agreement.ts';
import { CpuTimer, markdownTable, photosIn, previewOf, spread } from './descriptors/measure.ts';

const OPENCV_DEFAULT_CONTRAST = 0.04;
const ALL_POINTS = 20_000;
const WARM_UP = 10;

function timeTable(pictures: Pixels[], reference: Extractor): string {
  const halves = pictures.map((pixels) => shrunk(pixels, 0.5).pixels);
  const runs = (
    [
      ['Ours', sift, pictures],
      ['OpenCV, at our contrast threshold', reference, pictures],
      ['OpenCV, at its default threshold', loadOpenCvSift(OPENCV_DEFAULT_CONTRAST), pictures],
      ['OpenCV, on pictures of half the size', reference, halves],
    ] as const
  ).map(([name, extract, inputs]) => {
    for (const pixels of inputs.slice(0, WARM_UP)) extract(pixels, FEATURE_LIMIT);
    const timer = new CpuTimer();
    const counts = timer.time(() => inputs.map((pixels) => extract(pixels, FEATURE_LIMIT).keypoints.length));
    return { name, points: mean(counts), ms: timer.ms / inputs.length };
  });
  return markdownTable(
    ['SIFT', 'Points', 'CPU ms a photo', 'Ours takes'],
    runs.map(({ name, points, ms }) => [name, points.toFixed(0), ms.toFixed(1), (runs[0].ms / ms).toFixed(3)]),
  );
}

function agreementTable(pictures: Pixels[], reference: Extractor): string {
  const row = (name: string, measure: (pixels: Pixels) => Agreement): string[] => {
    const results = pictures.map(measure);
    // A picture with no points, or no twins, has no figure.
    const of = (key: Exclude<keyof Agreement, 'offset'>): number =>
      mean(results.map((result) => result[key]).filter(Number.isFinite));
    const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
    return [
      name,
      percent(of('repeatability')),
      percent(of('sameAngle')),
      of('cosine').toFixed(3),
      percent(of('matched')),
    ];
  };
  const invariance = (change: string, viewOf: (pixels: Pixels) => View): string[][] =>
    Object.entries({ Ours: sift, OpenCV: reference }).map(([name, extract]) =>
      row(`${name}, ${change}`, (pixels) => {
        const view = viewOf(pixels);
        return agreement(extract(pixels, FEATURE_LIMIT), extract(view.pixels, FEATURE_LIMIT), view.place);
      }),
    );
  return markdownTable(
    ['Points', 'Found again', 'Same direction', 'Descriptor cosine', 'Nearest descriptor is right'],
    [
      row("Ours, among all of OpenCV's", (pixels) =>
        agreement(sift(pixels, FEATURE_LIMIT), reference(pixels, ALL_POINTS)),
      ),
      ...invariance('turned 30°', (pixels) => rotated(pixels, 30)),
      ...invariance('shrunk to 60%', (pixels) => shrunk(pixels, 0.6)),
    ],
  );
}

const program = new Command('npm run bench:sift --')
  .description("Compares our SIFT with OpenCV's.")
  .argument('<folder>')
  .option('--photos <count>', 'how many to time; half as many are compared', Number, 60)
  .parse();
try {
  const reference = loadOpenCvSift();
  const pictures: Pixels[] = [];
  for (const path of spread(photosIn(program.args[0]), program.opts().photos)) pictures.push(await previewOf(path));
  const area = mean(pictures.map(({ width, height }) => width * height));
  console.log(`${pictures.length} photos of ${Math.round(area)} pixels on average\n`);
  console.log(timeTable(pictures, reference));
  console.log(agreementTable(spread(pictures, Math.ceil(pictures.length / 2)), reference));
} catch (error) {
  program.error(messageOf(error));
}
