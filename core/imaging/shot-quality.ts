// How sharp a picture's subject is, and how it is exposed. Both only rank the shots of one scene.
//
// Blur takes away curvature, the second difference, faster than slope. Noise adds the same to both in every block, so
// it is measured where the picture is flattest, with Immerkær's mask, and taken off. Curvature is measured in four
// directions, whose geometric mean a shake in any one of them lowers. The subject is taken to be near the middle.
import type { Pixels, ShotQuality } from '../model/picture.ts';

/** Each variance is scaled so that white noise of variance 1 gives 1. */
interface Block {
  weight: number;
  brightness: number;
  blown: number;
  curvatures: number[];
  slope: number;
  noise: number;
}

const BLOCK = 16;
const MARGIN = 2;
/** The deviation of the weights, as a share of the frame, and the weight that is left at its edges. */
const SUBJECT = { spread: 0.15, elsewhere: 0.01 };
/** Blocks that weigh less than this are sampled sparsely. */
const MINOR_WEIGHT = 0.2;
const WHITE = 250;
/** Clipping hides noise, so only blocks in this range show it. */
const UNCLIPPED = { least: 20, most: 235 };
/** The flattest quarter of the blocks shows the noise. The mask sees only its finest part, which resizing weakens. */
const NOISE = { quantile: 0.25, factor: 2.5 };
/** The share of the picture's contrast that is judged by its slopes. The rest is judged by its brightness. */
const SLOPE_SHARE = 0.75;
/** Added to the brightness, so that a dark frame loses to an equally sharp bright one. */
const DARKNESS = 60;
/** Keeps a flat picture from dividing by zero. */
const LEAST_SLOPE = 0.3;

export function shotQualityOf(pixels: Pixels): ShotQuality {
  const blocks: Block[] = [];
  for (let top = MARGIN; top + BLOCK + MARGIN <= pixels.height; top += BLOCK) {
    for (let left = MARGIN; left + BLOCK + MARGIN <= pixels.width; left += BLOCK)
      blocks.push(blockAt(pixels, left, top));
  }
  if (blocks.length === 0) return { sharpness: 0, brightness: 0, blown: 0 };

  const noise = noiseIn(blocks);
  const weights = blocks.reduce((sum, { weight }) => sum + weight, 0);
  const mean = (of: (block: Block) => number): number =>
    blocks.reduce((sum, block) => sum + block.weight * of(block), 0) / weights;
  const strength = (variance: number): number => Math.sqrt(Math.max(0, variance - noise));
  const directions = blocks[0].curvatures.map((_, way) => mean(({ curvatures }) => strength(curvatures[way])));
  const curvature = directions.reduce((product, one) => product * one) ** (1 / directions.length);
  const brightness = mean((block) => block.brightness);
  const contrast =
    (mean(({ slope }) => strength(slope)) + LEAST_SLOPE) ** SLOPE_SHARE * (brightness + DARKNESS) ** (1 - SLOPE_SHARE);
  return {
    sharpness: Number((curvature / contrast).toPrecision(8)),
    brightness: Math.round(brightness),
    blown: Number(mean(({ blown }) => blown).toFixed(3)),
  };
}

function noiseIn(blocks: Block[]): number {
  const unclipped = blocks.filter(({ brightness }) => brightness > UNCLIPPED.least && brightness < UNCLIPPED.most);
  const noises = Float32Array.from((unclipped.length > 0 ? unclipped : blocks).map(({ noise }) => noise)).sort();
  return NOISE.factor * noises[Math.floor(noises.length * NOISE.quantile)];
}

/** Of the green channel. */
function blockAt({ data, width, height }: Pixels, left: number, top: number): Block {
  const offCentre = ((left + BLOCK / 2) / width - 0.5) ** 2 + ((top + BLOCK / 2) / height - 0.5) ** 2;
  const weight = Math.exp(-offCentre / (2 * SUBJECT.spread ** 2)) + SUBJECT.elsewhere;
  const step = weight < MINOR_WEIGHT ? 4 : 2;
  const row = 3 * width;
  let brightness = 0;
  let blown = 0;
  let across = 0;
  let down = 0;
  let falling = 0;
  let rising = 0;
  let slope = 0;
  let noise = 0;
  for (let y = top; y < top + BLOCK; y += step) {
    for (let at = y * row + 3 * left + 1, end = at + 3 * BLOCK; at < end; at += 3 * step) {
      const twice = 2 * data[at];
      const a = twice - data[at - 3] - data[at + 3];
      const d = twice - data[at - row] - data[at + row];
      const f = twice - data[at - row - 3] - data[at + row + 3];
      const r = twice - data[at - row + 3] - data[at + row - 3];
      const mask = 2 * (a + d) - f - r;
      const slopeX = data[at + 6] - data[at - 6];
      const slopeY = data[at + 2 * row] - data[at - 2 * row];
      brightness += data[at];
      if (data[at] >= WHITE) blown++;
      across += a * a;
      down += d * d;
      falling += f * f;
      rising += r * r;
      slope += slopeX * slopeX + slopeY * slopeY;
      noise += mask * mask;
    }
  }
  // The divisors 6, 4 and 36 are the sums of each filter's squared taps.
  const samples = (BLOCK / step) ** 2;
  const taps = 6 * samples;
  return {
    weight,
    brightness: brightness / samples,
    blown: blown / samples,
    curvatures: [across / taps, down / taps, falling / taps, rising / taps],
    slope: slope / (4 * samples),
    noise: noise / (36 * samples),
  };
}
