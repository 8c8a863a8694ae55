import { pictureUrl, type Rectangle } from '../lib/api.ts';
import { findDifference, levelTones } from './difference.ts';
import { boundsOf, corners, scaleOf, sharedBounds, type Placed } from './geometry.ts';
import { resolutions } from './resolution.ts';

export interface DifferenceMap {
  heat: ImageData;
  /** From the pixels of `heat` to the world. */
  matrix: DOMMatrix;
  /** In the world. Left out where there are too many to point at. */
  spots: Rectangle[];
  summary: string;
}

const LONG_SIDE = 2048;
const MAX_SPOTS = 12;
const HEAT = [255, 45, 140];

/** Compares what both photos show, at the resolution of the coarser. */
export async function mapDifference(first: Placed, second: Placed, ignoreTone: boolean): Promise<DifferenceMap> {
  const area = sharedBounds(first, second);
  const step = Math.max(1, scaleOf(second.matrix), Math.max(area.width, area.height) / LONG_SIDE);
  const matrix = new DOMMatrix().translate(area.x, area.y).scale(step);
  const heat = new ImageData(Math.ceil(area.width / step), Math.ceil(area.height / step));

  const [a, b] = await Promise.all([first, second].map((placed) => draw(placed, matrix.inverse(), heat)));
  if (ignoreTone) levelTones(a, b);
  const { strength, share, spots, toneDiffers } = findDifference(a, b);
  strength.forEach((value, pixel) => {
    if (!value) return;
    heat.data.set(HEAT, pixel * 4);
    heat.data[pixel * 4 + 3] = value;
  });

  const local = spots.length <= MAX_SPOTS && share < 0.15 ? spots : [];
  const extent = share < 0.01 ? 'Under 1%' : `${Math.round(share * 100)}%`;
  const summary = [
    toneDiffers && !ignoreTone && 'Tone or colour differs',
    local.length > 0 && `${local.length === 1 ? 'One place differs' : `${local.length} places differ`}`,
    share > 0 && local.length === 0 && `${extent} of the picture differs`,
  ].filter(Boolean);
  return {
    heat,
    matrix,
    spots: local.map((spot) => boundsOf(corners(spot, matrix))),
    summary: summary.join(' · ') || 'No visible difference where they overlap',
  };
}

async function draw({ photo, matrix }: Placed, fromWorld: DOMMatrix, { width, height }: ImageData): Promise<ImageData> {
  const toCanvas = fromWorld.multiply(matrix);
  const image = new Image();
  image.src = pictureUrl(photo.contentId, resolutions(photo.facts, scaleOf(toCanvas)).at(-1) ?? 1);
  await image.decode();
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('There is not enough memory to compare these photos.');
  context.imageSmoothingQuality = 'high';
  context.setTransform(toCanvas);
  context.drawImage(image, 0, 0, photo.facts.width, photo.facts.height);
  return context.getImageData(0, 0, width, height);
}
