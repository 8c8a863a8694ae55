import { Command, InvalidArgumentError } from 'commander';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../../core/basics/errors.ts';
import { MAX_WORDS, MIN_WORDS } from '../../../core/vlad/training.ts';
import { findCollections } from './collections.ts';
import { photosIn } from './measure.ts';
import { plot } from './plot.ts';
import { report } from './report.ts';
import { runStudy, type Trial } from './study.ts';

interface Options {
  training?: string;
  distractors?: string;
  words: number[];
  seeds: number;
  plot?: string;
  json?: string;
}

function wholeNumber(text: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`It takes whole numbers from ${least} to ${most}.`);
}

const sizes = (list: string): number[] => list.split(',').map((text) => wholeNumber(text, MIN_WORDS, MAX_WORDS));

async function study(folder: string, options: Options): Promise<void> {
  const training = photosIn(options.training ?? join(folder, 'training'));
  const distractors = options.distractors ? photosIn(options.distractors) : [];
  const others = new Set([...training, ...distractors]);
  const collections = findCollections(photosIn(folder).filter((path) => !others.has(path)));
  if (!collections.length) {
    throw new UserError(`${folder} holds neither Holidays (100000.jpg, …) nor UKBench (ukbench00000.jpg, …).`);
  }
  for (const { title, paths, scenes } of collections) {
    console.log(`${title}: ${paths.length} photos of ${scenes.length} scenes, and ${distractors.length} distractors`);
  }
  console.log(`Trained on ${training.length} photos. Means of ${options.seeds} codebooks (standard deviation).\n`);
  const trials: Trial[] = [];
  for await (const more of runStudy({ ...options, collections, training, distractors })) {
    trials.push(...more);
    if (options.json) writeFileSync(options.json, JSON.stringify(trials));
  }
  console.log(report(collections, trials));
  if (options.plot) writeFileSync(options.plot, plot(collections, trials));
}

const program = new Command('npm run bench:descriptors --')
  .description('Compares bag of words, VLAD and ANNC-VLAD, and our SIFT with the features of OpenCV.')
  .argument('<folder>', 'holds Holidays, UKBench or both, at any depth, under their own file names')
  .option('--training <folder>', 'photos to learn the codebooks and the PCA from (default: <folder>/training)')
  .option('--distractors <folder>', 'unrelated photos to search among as well')
  .option('-k, --words <list>', 'codebook sizes, with commas', sizes, [16, 32, 64, 128, 256])
  .option('--seeds <count>', 'codebooks of each size', (text) => wholeNumber(text, 1, 100), 3)
  .option('--plot <file>', 'write the plot, as SVG')
  .option('--json <file>', 'write every trial as it ends, with the score of each scene')
  .parse();
await study(program.args[0], program.opts<Options>()).catch((error: unknown) => {
  if (error instanceof UserError) program.error(error.message);
  throw error;
});
