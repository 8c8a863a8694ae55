// The study's trials as Markdown tables.
import { mean } from '../../features/agreement.ts';
import type { Collection } from './collections.ts';
import { OURS } from './extractors.ts';
import { markdownTable } from './measure.ts';
import { COMPARED_WORDS, type Trial } from './study.ts';

export const methodOf = ({ encoding, form }: Trial): string => (form === 'whole' ? encoding : `${encoding}, ${form}`);

export const scoreOf = (seeds: Trial[], collection: number): number =>
  mean(seeds.map(({ scores }) => mean(scores[collection])));

function deviation(values: number[]): number {
  const middle = mean(values);
  return Math.sqrt(values.reduce((sum, value) => sum + (value - middle) ** 2, 0) / Math.max(values.length - 1, 1));
}

/** A row and a column for each label. A cell sums up the trials that have both. */
function pivot(
  trials: Trial[],
  corner: string,
  rowOf: (trial: Trial) => string,
  columnOf: (trial: Trial) => string,
  cell: (trials: Trial[]) => string,
): string {
  const columns = [...new Set(trials.map(columnOf))];
  const rows = [...Map.groupBy(trials, rowOf)].map(([label, row]) => [
    label,
    ...columns.map((column) => cell(row.filter((trial) => columnOf(trial) === column))),
  ]);
  return markdownTable([corner, ...columns], rows);
}

/** ANNC-VLAD less VLAD on the same codebooks, with the 95% interval that the choice of scenes leaves. */
function gain(trials: Trial[], collection: number, digits: number): string {
  const [plain, annc] = ['VLAD', 'ANNC-VLAD'].map((name) => trials.filter(({ encoding }) => encoding === name));
  const ofScene = (seeds: Trial[], scene: number): number => mean(seeds.map(({ scores }) => scores[collection][scene]));
  const gains = plain[0].scores[collection].map((_, scene) => ofScene(annc, scene) - ofScene(plain, scene));
  const margin = (1.96 * deviation(gains)) / Math.sqrt(gains.length);
  return `${mean(gains) < 0 ? '' : '+'}${mean(gains).toFixed(digits)} ± ${margin.toFixed(digits)}`;
}

export function report(collections: Collection[], trials: Trial[]): string {
  const ours = trials.filter(({ extractor }) => extractor === OURS);
  const residuals = ours.filter(({ encoding }) => encoding !== 'Bag of words');
  const compared = trials.filter(({ words, form }) => words === COMPARED_WORDS && form === 'whole');
  const size = ({ words }: Trial): string => `K = ${words}`;
  const extractor = (trial: Trial): string => trial.extractor;
  const time = (key: 'extractMs' | 'encodeMs') => (cell: Trial[]) => mean(cell.map((trial) => trial[key])).toFixed(2);
  const tables = collections.flatMap(({ title, digits }, index) => {
    const score = (seeds: Trial[]): string => {
      const spread = deviation(seeds.map((trial) => scoreOf([trial], index)));
      return `${scoreOf(seeds, index).toFixed(digits)} (${spread.toFixed(digits)})`;
    };
    return [
      pivot(ours, title, methodOf, size, score),
      pivot(
        residuals,
        `Gain in ${title}`,
        ({ form }) => form,
        size,
        (cell) => gain(cell, index, digits),
      ),
      compared.length ? pivot(compared, `${title}, K = ${COMPARED_WORDS}`, extractor, methodOf, score) : '',
    ];
  });
  return [
    ...tables,
    pivot(ours, 'CPU ms to encode', methodOf, size, time('encodeMs')),
    pivot(trials, 'Extractor', extractor, () => 'CPU ms to extract', time('extractMs')),
  ].join('\n');
}
