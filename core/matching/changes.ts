// Reads two aligned thumbnails block by block. An edit keeps every block's pattern, whatever it does to the tones,
// except where it lays something over the picture. Another shot, or the same form with other figures, does not.
import type { Side } from '../model/verdict.ts';
import { quantile, type Blocks, type BlockValues } from './blocks.ts';

export interface Changes {
  /** The blocks with a pattern that both pictures show. */
  agreeing: number;
  /** Their median correlation. */
  correlation: number;
  overlaid?: Side;
  monochrome?: Side;
  graded: boolean;
  /** Whether a pattern changed in the middle half of the frame. */
  inMiddle: boolean;
}

interface Circumstances {
  cutOff?: Side;
  /** The two could be copies, and so their files can be compared. */
  sameFrame: boolean;
}

/** Variances, in grey levels squared: of a thumbnail's own noise, and of a block that shows something. */
const NOISE = 4;
const TEXTURED = 25;
/** The difference in a block's mean, in grey levels, that compression and resizing stay below. */
const SAME_TONE = { luma: 2.2, chroma: 3 };
const OTHER_TONE = 20;
/** As a share of the frame. */
const SPOT = 0.015;
/** The share of the frame that something laid over the picture may hide: near an edge, and across the middle. */
const MAX_OVERLAY = { aside: 0.35, central: 0.12 };

/** What was done to one capture to give these two pictures; nothing if they don't show one capture. */
export function changesBetween(blocks: Blocks, { cutOff, sameFrame }: Circumstances): Changes | undefined {
  const { first, second, covariance } = blocks;
  const indices = Array.from({ length: blocks.count }, (_, index) => index);
  const all = cutOff ? indices.filter((index) => !nearBlank(blocks, blocks[cutOff], index)) : indices;
  const energy = (index: number): number => Math.max(first.variance[index], second.variance[index]);
  const correlations = covariance.map(
    (product, index) =>
      (product + NOISE) / Math.sqrt((first.variance[index] + NOISE) * (second.variance[index] + NOISE)),
  );
  const textured = all.filter((index) => energy(index) > TEXTURED);
  const correlationAt = (among: number[], share: number): number =>
    quantile(
      gather(among, (index) => correlations[index]),
      share,
    );

  // The better the rest agrees, the smaller a difference that counts.
  const slack = Math.min(0.4, 0.06 + 15 * (1 - correlationAt(textured, 0.25)));
  const isChanged = (index: number): boolean =>
    correlations[index] < 1 - slack && energy(index) * (1 - Math.max(correlations[index], 0) ** 2) > 600 * slack;
  const changed = textured.filter(isChanged);
  const agreeing = textured.filter((index) => !isChanged(index));
  const unchanged = all.filter((index) => !isChanged(index));

  const gradedAllOver = tonesDiffer(blocks, agreeing, 0.5);
  const graded = gradedAllOver || tonesDiffer(blocks, unchanged, 0.7);
  if (graded && toneCorrelation(blocks, unchanged) < 0.75) return undefined;
  const changes: Changes = {
    agreeing: agreeing.length,
    correlation: correlationAt(agreeing, 0.5),
    monochrome: monochromeOf(blocks, unchanged),
    graded,
    inMiddle: changed.some((index) => isInMiddle(index, blocks)),
  };
  // The blocks along the cut are part picture and part filling.
  if (cutOff) return changed.length <= 3 * Math.sqrt(blocks.count) ? changes : undefined;

  // A small mark and a blink look the same in a thumbnail. The files tell them apart.
  if (sameFrame && !graded && changed.length <= SPOT * blocks.count && !isPage(blocks) && changed.length)
    return changes;

  // Where there is no pattern to compare, only the tones can show that two smooth photos share just their chrome.
  const isRetoned = (index: number): boolean => Math.max(toneGap(blocks, index), colourGap(blocks, index)) > OTHER_TONE;
  const retoned = gradedAllOver ? [] : all.filter((index) => energy(index) <= TEXTURED && isRetoned(index));
  for (const patch of patchesOf([...changed, ...retoned], blocks.columns)) {
    if (patch.length > MAX_OVERLAY[coversMiddle(patch, blocks) ? 'central' : 'aside'] * blocks.count) return undefined;
    const unlike = patch.filter((index) => isChanged(index) && !(gradedAllOver && isClipped(blocks, index)));
    // Tones can be changed locally, and a strong curve flattens highlights and shadows.
    if (unlike.length <= (graded ? 3 : 0)) {
      changes.graded = true;
      continue;
    }
    const side = addedTo(blocks, unlike) ?? bannerOn(blocks, unlike, agreeing);
    if (!side || side !== (changes.overlaid ?? side)) return undefined;
    changes.overlaid = side;
  }
  return changes;
}

const toneGap = ({ first, second }: Blocks, index: number): number => Math.abs(first.luma[index] - second.luma[index]);

const colourGap = ({ first, second }: Blocks, index: number): number =>
  Math.max(Math.abs(first.blue[index] - second.blue[index]), Math.abs(first.red[index] - second.red[index]));

/** A page or a screen is blank between its lines, as few photos are. */
const isPage = ({ first }: Blocks): boolean => quantile(first.variance.slice(), 0.2) < 0.1;

function isClipped({ first, second }: Blocks, index: number): boolean {
  const [flatter, other] = first.variance[index] < second.variance[index] ? [first, second] : [second, first];
  return (flatter.luma[index] > 235 && other.luma[index] > 150) || (flatter.luma[index] < 15 && other.luma[index] < 80);
}

function isInMiddle(index: number, { columns, count }: Blocks): boolean {
  return Math.max(Math.abs(((index % columns) + 0.5) / columns - 0.5), Math.abs(index / count - 0.5)) < 0.25;
}

function gather(indices: number[], value: (index: number) => number): Float32Array {
  const values = new Float32Array(indices.length);
  for (let at = 0; at < indices.length; at++) values[at] = value(indices[at]);
  return values;
}

/** A decoder fills what a cut-off file lacks with one flat tone. */
function nearBlank({ columns }: Blocks, { variance }: BlockValues, index: number): boolean {
  return [-columns, 0, columns].some((down) => [-1, 0, 1].some((across) => variance[index + down + across] < 0.25));
}

/** Whether more than `1 - share` of these blocks differ in tone or colour. */
function tonesDiffer(blocks: Blocks, among: number[], share: number): boolean {
  const differing = among.filter(
    (index) => toneGap(blocks, index) > SAME_TONE.luma || colourGap(blocks, index) > SAME_TONE.chroma,
  );
  return differing.length > (1 - share) * among.length;
}

/** Whether light and dark lie in the same places. */
function toneCorrelation({ first, second }: Blocks, among: number[]): number {
  let [a, b, aa, bb, ab] = [0, 0, NOISE, NOISE, NOISE];
  for (const index of among) {
    const p = first.luma[index];
    const q = second.luma[index];
    a += p / among.length;
    b += q / among.length;
    aa += (p * p) / among.length;
    bb += (q * q) / among.length;
    ab += (p * q) / among.length;
  }
  return (ab - a * b) / Math.sqrt((aa - a * a) * (bb - b * b));
}

function monochromeOf(blocks: Blocks, among: number[]): Side | undefined {
  const [first, second] = [blocks.first, blocks.second].map(
    ({ blue, red }) => among.filter((index) => Math.abs(blue[index]) + Math.abs(red[index]) > 4).length / among.length,
  );
  if (Math.min(first, second) > 0.002 || Math.max(first, second) < 0.02) return undefined;
  return first < second ? 'first' : 'second';
}

/** Gathers blocks that touch, or nearly. */
function patchesOf(indices: number[], columns: number): number[][] {
  const left = new Set(indices);
  const patches: number[][] = [];
  for (const start of left) {
    left.delete(start);
    const patch = [start];
    for (const index of patch) {
      for (let down = -2; down <= 2; down++) {
        for (
          let across = Math.max(-2, -(index % columns));
          across <= Math.min(2, columns - 1 - (index % columns));
          across++
        ) {
          if (left.delete(index + down * columns + across)) patch.push(index + down * columns + across);
        }
      }
    }
    patches.push(patch);
  }
  return patches;
}

function coversMiddle(patch: number[], { columns, count }: Blocks): boolean {
  const straddles = (places: number[], length: number): boolean =>
    Math.min(...places) < length * 0.45 && Math.max(...places) >= length * 0.55 - 1;
  return (
    straddles(
      patch.map((index) => index % columns),
      columns,
    ) &&
    straddles(
      patch.map((index) => Math.floor(index / columns)),
      count / columns,
    )
  );
}

/** Lettering and logos add edges to one picture. A subject that moved, or another figure, has edges in both. */
function addedTo(blocks: Blocks, changed: number[]): Side | undefined {
  const { first, second } = blocks;
  const ratio = changed.length < 4 ? 8 : 2;
  const [inFirst, inSecond] = [
    [first, second],
    [second, first],
  ].map(
    ([one, other]) =>
      changed.filter((index) => one.variance[index] > ratio * other.variance[index]).length / changed.length,
  );
  if (!(Math.abs(inFirst - inSecond) > (changed.length < (isPage(blocks) ? 16 : 8) ? 0.7 : 0.3))) return undefined;
  return inFirst > inSecond ? 'first' : 'second';
}

/** On a busy photo lettering adds few edges. It is still a broad patch of other tones, away from the middle. */
function bannerOn(blocks: Blocks, changed: number[], agreeing: number[]): Side | undefined {
  const typical = (value: (index: number) => number, share: number): number => quantile(gather(changed, value), share);
  const isBanner =
    agreeing.length > 0.4 * blocks.count &&
    !isPage(blocks) &&
    changed.length > 0.04 * blocks.count &&
    !coversMiddle(changed, blocks) &&
    typical((index) => toneGap(blocks, index), 0.5) > OTHER_TONE / 2;
  const [first, second] = [blocks.first, blocks.second].map(({ variance }) =>
    typical((index) => variance[index], 0.75),
  );
  return isBanner ? (first > second ? 'first' : 'second') : undefined;
}
