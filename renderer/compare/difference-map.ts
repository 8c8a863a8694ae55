import { api, type DifferenceMap, type Rectangle, type Transform } from '../lib/api.ts';
import { boundsOf, corners, type Placed } from './geometry.ts';

/** The core's map of the differences, laid into the world. */
export interface HeatMap {
  heat: ImageData;
  /** From the pixels of `heat` to the world. */
  matrix: DOMMatrix;
  /** In the world. Left out where there are too many to point at. */
  spots: Rectangle[];
  summary: string;
}

const MAX_SPOTS = { count: 12, share: 0.15 };
const PINK = [255, 45, 140, 255];

export async function heatMapOf(
  first: Placed,
  second: Placed,
  transform: Transform,
  ignoreTone: boolean,
): Promise<HeatMap> {
  const map = await api.photos.differences(first.photo.contentId, second.photo.contentId, transform, ignoreTone);
  const { photo, matrix: toWorld } = { first, second }[map.frame];
  const matrix = toWorld.scale(photo.facts.width / map.width, photo.facts.height / map.height);
  const heat = new ImageData(map.width, map.height);
  map.cells.forEach((differs, cell) => differs && heat.data.set(PINK, PINK.length * cell));
  const spots = map.spots.length <= MAX_SPOTS.count && map.share < MAX_SPOTS.share ? map.spots : [];
  return {
    heat,
    matrix,
    spots: spots.map((spot) => boundsOf(corners(spot, matrix))),
    summary: summaryOf(map, spots.length),
  };
}

function summaryOf({ graded, allOver, share }: DifferenceMap, spots: number): string {
  const extent = share < 0.01 ? 'Under 1%' : `${Math.round(share * 100)}%`;
  const parts = [
    graded && 'Tone or colour differs',
    allOver && 'Fine detail differs all over',
    spots > 0 && (spots === 1 ? 'One place differs' : `${spots} places differ`),
    share > 0 && spots === 0 && `${extent} of the picture differs`,
  ];
  return parts.filter(Boolean).join(' · ') || 'No visible difference where they overlap';
}
