// Measures how far two sets of local features agree.
import type { Keypoint, LocalFeatures } from '../../core/features/extractor.ts';
import { loadOpenCv } from '../../core/features/opencv.ts';
import { resize, type Pixels } from '../../core/imaging/index.ts';
import { dots, rootSift, UNIT } from '../../core/vlad/rows.ts';

export function hasOpenCv(): boolean {
  try {
    return Boolean(loadOpenCv());
  } catch {
    return false;
  }
}

export interface Agreement {
  /** The share of the first set's points that the second has too, at the same place and scale. */
  repeatability: number;
  /** The share of those that also have the same direction: the twins. */
  sameAngle: number;
  /** The mean cosine between twins' RootSIFT descriptors. */
  cosine: number;
  /** The share of twins for which no other point of the second set has a nearer descriptor. */
  matched: number;
  /** From a point to its twin, on average, in pixels. */
  offset: { x: number; y: number };
}

/** A second picture, and where a point of the first lies in it. Undefined for a point that it has lost. */
export interface View {
  pixels: Pixels;
  place(point: Keypoint): Keypoint | undefined;
}

const MAX_OCTAVES_APART = 1 / 3;
const MAX_ANGLE_APART = (15 * Math.PI) / 180;

export const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

const anglesApart = (a: number, b: number): number => Math.acos(Math.cos(a - b));

const coincide = (a: Keypoint, b: Keypoint): boolean =>
  Math.hypot(a.x - b.x, a.y - b.y) < Math.max(1, a.scale / 2) &&
  Math.abs(Math.log2(a.scale / b.scale)) < MAX_OCTAVES_APART;

export function agreement(first: LocalFeatures, second: LocalFeatures, place: View['place'] = (at) => at): Agreement {
  const products = dots(rootSift(first.descriptors), rootSift(second.descriptors));
  const others = second.keypoints;
  const visible = first.keypoints.flatMap((point, row) => {
    const expected = place(point);
    return expected ? [{ row, expected, near: others.filter((other) => coincide(expected, other)) }] : [];
  });
  const repeated = visible.filter(({ near }) => near.length);
  const twins = repeated.flatMap(({ row, expected, near }) => {
    const twin = near.find(({ angle }) => anglesApart(angle, expected.angle) < MAX_ANGLE_APART);
    if (!twin) return [];
    const scores = products.subarray(row * others.length, (row + 1) * others.length);
    const nearest = others[scores.indexOf(scores.reduce((a, b) => Math.max(a, b)))];
    return {
      cosine: scores[others.indexOf(twin)] / UNIT ** 2,
      matched: Number(near.includes(nearest)),
      x: twin.x - expected.x,
      y: twin.y - expected.y,
    };
  });
  const average = (key: keyof (typeof twins)[number]): number => mean(twins.map((twin) => twin[key]));
  return {
    repeatability: repeated.length / visible.length,
    sameAngle: twins.length / repeated.length,
    cosine: average('cosine'),
    matched: average('matched'),
    offset: { x: average('x'), y: average('y') },
  };
}

/** The picture turned clockwise about its middle within the same frame, by bilinear sampling. */
export function rotated({ data, width, height }: Pixels, degrees: number): View {
  const turn = (degrees * Math.PI) / 180;
  const about = (x: number, y: number, by: number): [number, number] => [
    width / 2 + (x - width / 2) * Math.cos(by) - (y - height / 2) * Math.sin(by),
    height / 2 + (x - width / 2) * Math.sin(by) + (y - height / 2) * Math.cos(by),
  ];
  const turned = new Uint8Array(data.length);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [fromX, fromY] = about((pixel % width) + 0.5, Math.floor(pixel / width) + 0.5, -turn);
    const x = Math.min(Math.max(fromX - 0.5, 0), width - 1.001);
    const y = Math.min(Math.max(fromY - 0.5, 0), height - 1.001);
    const along = (at: number): number => data[at] + (x % 1) * (data[at + 3] - data[at]);
    for (let channel = 0; channel < 3; channel++) {
      const at = (Math.floor(y) * width + Math.floor(x)) * 3 + channel;
      turned[pixel * 3 + channel] = Math.round(along(at) + (y % 1) * (along(at + width * 3) - along(at)));
    }
  }
  return {
    pixels: { data: turned, width, height },
    place(point) {
      const [x, y] = about(point.x, point.y, turn);
      return x > 0 && y > 0 && x < width && y < height ? { ...point, x, y, angle: point.angle + turn } : undefined;
    },
  };
}

/** The picture made smaller. Points that become finer than our SIFT's first level are lost. */
export function shrunk(pixels: Pixels, by: number): View {
  const size = { width: Math.round(pixels.width * by), height: Math.round(pixels.height * by) };
  return {
    pixels: resize(pixels, size),
    place: ({ x, y, scale, angle }) =>
      scale * by < 1.5
        ? undefined
        : { x: (x * size.width) / pixels.width, y: (y * size.height) / pixels.height, scale: scale * by, angle },
  };
}
