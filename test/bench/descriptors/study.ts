// Describes every photo once, then encodes and searches with each codebook.
import { seededRandom } from '../../../core/basics/random.ts';
import { sift } from '../../../core/features/sift.ts';
import type { Codebook } from '../../../core/vlad/codebook.ts';
import { encode, normalise } from '../../../core/vlad/encoder.ts';
import { kMeans } from '../../../core/vlad/k-means.ts';
import type { Rows } from '../../../core/vlad/rows.ts';
import { sampleOf, trainingViews } from '../../../core/vlad/training.ts';
import { scoreScenes, type Collection } from './collections.ts';
import { availableDescribers, OURS, type Describer } from './extractors.ts';
import { CpuTimer, previewOf, spread } from './measure.ts';
import { learnPca, learnSignBits, type Reduction } from './reductions.ts';
import { cosines } from './vectors.ts';

export const ENCODERS = {
  'Bag of words': (rows: Rows, codebook: Codebook): Float32Array => {
    const counts = new Float32Array(codebook.size);
    for (const word of codebook.assign(rows).nearest) counts[word]++;
    return normalise(counts);
  },
  VLAD: (rows: Rows, codebook: Codebook): Float32Array => encode(rows, codebook.assign(rows), codebook, 'vlad'),
  'ANNC-VLAD': (rows: Rows, codebook: Codebook): Float32Array =>
    encode(rows, codebook.assign(rows), codebook, 'annc-vlad'),
};
export type Encoding = keyof typeof ENCODERS;
export type Form = 'whole' | 'PCA' | 'sign bits';

/** The size at which extractors are compared. */
export const COMPARED_WORDS = 64;
const DESCRIBER_SAMPLES = 40;

export interface Plan {
  collections: Collection[];
  training: string[];
  distractors: string[];
  words: number[];
  seeds: number;
}

export interface Trial {
  extractor: string;
  encoding: Encoding;
  form: Form;
  words: number;
  seed: number;
  /** For each collection, the score of each scene. */
  scores: number[][];
  /** Processor time for one photo. */
  extractMs: number;
  encodeMs: number;
}

/** What one extractor found. `views` are further training samples, for the reduction that needs most. */
interface Described {
  extractor: string;
  extractMs: number;
  training: Rows[];
  views: Rows[];
  /** For each collection, its photos and then the distractors. */
  searched: Rows[][];
}

/** Yields the trials of one codebook at a time. */
export async function* runStudy(plan: Plan): AsyncGenerator<Trial[]> {
  const samples = await Promise.all(spread(plan.training, DESCRIBER_SAMPLES).map(previewOf));
  for (const [extractor, describe] of availableDescribers(samples)) {
    const sizes = plan.words.filter((words) => extractor === OURS || words === COMPARED_WORDS);
    if (!sizes.length) continue;
    console.error(`${extractor}: describing`);
    const described = await describeAll(plan, extractor, describe);
    for (const words of sizes) {
      for (let seed = 1; seed <= plan.seeds; seed++) {
        console.error(`${extractor}: K = ${words}, seed ${seed}`);
        yield tryCodebook(plan.collections, described, words, seed);
      }
    }
  }
}

async function describeAll(plan: Plan, extractor: string, describe: Describer): Promise<Described> {
  const [training, views, searched]: [Rows[], Rows[], Rows[][]] = [[], [], []];
  for (const path of plan.training) {
    const pixels = await previewOf(path);
    training.push(describe(pixels));
    if (extractor === OURS) views.push(...trainingViews(pixels, sift));
  }
  const timer = new CpuTimer();
  for (const paths of [...plan.collections.map((collection) => collection.paths), plan.distractors]) {
    const found: Rows[] = [];
    for (const path of paths) {
      const pixels = await previewOf(path);
      found.push(timer.time(() => describe(pixels)));
    }
    searched.push(found);
  }
  const extractMs = timer.ms / searched.flat().length;
  const distractors = searched.pop() ?? [];
  return { extractor, extractMs, training, views, searched: searched.map((own) => own.concat(distractors)) };
}

function tryCodebook(collections: Collection[], described: Described, words: number, seed: number): Trial[] {
  const { extractor, extractMs, training, views, searched } = described;
  const random = seededRandom(seed);
  const codebook = kMeans(sampleOf(training, random), words, random);
  return (Object.keys(ENCODERS) as Encoding[]).flatMap((encoding) => {
    const encodeAll = (photos: Rows[]): Float32Array[] => photos.map((rows) => ENCODERS[encoding](rows, codebook));
    const forms = new Map<Form, Reduction>([['whole', cosines]]);
    if (extractor === OURS && encoding !== 'Bag of words') {
      forms.set('PCA', learnPca(encodeAll(training)));
      forms.set('sign bits', learnSignBits(encodeAll(views), seededRandom(seed)));
    }
    const encoder = new CpuTimer();
    const vectors = encoder.time(() => searched.map(encodeAll));
    return [...forms].map(([form, reduction]) => {
      const reducer = new CpuTimer();
      const scores = collections.map((collection, index) =>
        scoreScenes(
          collection,
          reducer.time(() => reduction(vectors[index])),
        ),
      );
      const encodeMs = (encoder.ms + (form === 'whole' ? 0 : reducer.ms)) / vectors.flat().length;
      return { extractor, encoding, form, words, seed, scores, extractMs, encodeMs };
    });
  });
}
