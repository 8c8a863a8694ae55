/** Beside the cells' agreement, which is 1 for the same picture and about 0.02 by chance. */
export const COLOUR_WEIGHT = 0.2;
/** Unrelated photos align on this many spots by chance. */
const CHANCE_INLIERS = 4;
const INLIER_WEIGHT = 0.02;

/** From 0 to 1. Versions of the query's own capture take the upper half. */
export function combinedScore(vectorScore: number, inliers: number, samePhoto: boolean): number {
  const evidence = vectorScore + INLIER_WEIGHT * Math.sqrt(Math.max(0, inliers - CHANCE_INLIERS));
  return (Number(samePhoto) + Math.tanh(2 * evidence)) / 2;
}
