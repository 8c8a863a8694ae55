import { Command } from 'commander';
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../core/basics/errors.ts';
import { sift } from '../core/features/sift.ts';
import { decodePreview, looksLikePicture } from '../core/imaging/index.ts';
import { serialiseModel } from '../core/vlad/model.ts';
import type { Rows } from '../core/vlad/rows.ts';
import { MAX_WORDS, MIN_WORDS, train, trainingViews } from '../core/vlad/training.ts';

const program = new Command('npm run train --')
  .description('Learns the codebook and the PCA from a folder of photos.')
  .argument('<folder>')
  .option('-k, --words <count>', `codewords, from ${MIN_WORDS} to ${MAX_WORDS}`, Number, 64)
  .option('--seed <number>', 'the same seed gives the same model', Number, 1)
  .option('--out <file>', 'where to write it', 'core/vlad/default-model.bin')
  .parse();
const [folder] = program.args;
const { words, seed, out } = program.opts<{ words: number; seed: number; out: string }>();

const names = globSync('**/*', { cwd: folder }).filter(looksLikePicture).sort();
if (!names.length) program.error(`There are no photos in ${folder}.`);

const pictures: Rows[] = [];
for (const name of names) {
  try {
    pictures.push(...trainingViews((await decodePreview(readFileSync(join(folder, name)))).pixels, sift));
  } catch (error) {
    console.error(`Skipped ${name}: ${messageOf(error)}`);
  }
}
try {
  writeFileSync(out, serialiseModel(train(pictures, words, seed)));
  console.log(`Wrote a model of ${words} words to ${out}.`);
} catch (error) {
  program.error(messageOf(error));
}
