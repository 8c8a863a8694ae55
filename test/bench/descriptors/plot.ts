// Score against codebook size, as SVG: a panel for each collection, a colour for each encoding, a dash for each form.
import type { Collection } from './collections.ts';
import { OURS } from './extractors.ts';
import { methodOf, scoreOf } from './report.ts';
import type { Encoding, Form, Trial } from './study.ts';

const COLOURS: Record<Encoding, string> = { 'Bag of words': '#767676', VLAD: '#0072b2', 'ANNC-VLAD': '#d55e00' };
const DASHES: Record<Form, string> = { whole: 'none', PCA: '2 4', 'sign bits': '9 4' };
const PANEL = { width: 370, left: 50, right: 345, top: 45, bottom: 385 };
const LEGEND_WIDTH = 200;
const HEIGHT = 435;

const text = (x: number, y: number, content: string | number, anchor = 'middle'): string =>
  `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" text-anchor="${anchor}">${content}</text>`;

function line(points: number[][], colour: string, more = ''): string {
  const places = points.map((point) => point.map((value) => value.toFixed(1)).join()).join(' ');
  return `<polyline points="${places}" fill="none" stroke="${colour}" ${more}/>`;
}

const curve = (points: number[][], { encoding, form }: Trial): string =>
  line(points, COLOURS[encoding], `stroke-width="2" stroke-dasharray="${DASHES[form]}"`);

/** Round numbers that enclose the values. */
function ticksAround(values: number[]): number[] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const step = [0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10].find((size) => most - least < 8 * size) ?? 20;
  const first = Math.floor(least / step);
  const length = Math.floor(most / step) - first + 2;
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toFixed(2)));
}

function panel(title: string, collection: number, methods: Trial[][]): string[] {
  const { left, right, top, bottom } = PANEL;
  const sizes = [...new Set(methods[0].map(({ words }) => words))];
  const scores = methods.map((trials) =>
    [...Map.groupBy(trials, ({ words }) => words).values()].map((seeds) => scoreOf(seeds, collection)),
  );
  const ticks = ticksAround(scores.flat());
  const x = (index: number): number => left + ((right - left) * (index + 0.2)) / (sizes.length - 0.6);
  const y = (score: number): number => bottom - ((bottom - top) * (score - ticks[0])) / (Math.max(...ticks) - ticks[0]);
  return [
    `<g font-weight="bold">${text((left + right) / 2, top - 18, title)}</g>`,
    ...ticks.map(
      (tick) =>
        line(
          [left, right].map((end) => [end, y(tick)]),
          '#e2e2e2',
        ) + text(left - 8, y(tick) + 4, tick, 'end'),
    ),
    ...sizes.map((words, index) => text(x(index), bottom + 18, words)),
    text((left + right) / 2, bottom + 38, 'Codewords, K'),
    ...scores.map((row, method) =>
      curve(
        row.map((score, index) => [x(index), y(score)]),
        methods[method][0],
      ),
    ),
  ];
}

export function plot(collections: Collection[], trials: Trial[]): string {
  const ours = trials.filter(({ extractor }) => extractor === OURS);
  const methods = [...Map.groupBy(ours, methodOf).values()];
  const legendAt = collections.length * PANEL.width;
  const size = `width="${legendAt + LEGEND_WIDTH}" height="${HEIGHT}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13" fill="#222">`,
    `<rect ${size} fill="#fff"/>`,
    ...collections.flatMap(({ title }, index) => [
      `<g transform="translate(${index * PANEL.width} 0)">`,
      ...panel(title, index, methods),
      '</g>',
    ]),
    ...methods.map(([trial], index) => {
      const y = PANEL.top + 24 * index;
      return (
        curve(
          [0, 35].map((x) => [legendAt + x, y]),
          trial,
        ) + text(legendAt + 43, y + 4, methodOf(trial), 'start')
      );
    }),
    '</svg>\n',
  ].join('\n');
}
