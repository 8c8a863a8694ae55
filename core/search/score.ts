// How alike two photos are. A likeness is 1.2 for the same picture, and about 0.18 by chance.
// The numbers were chosen on half of the scenes of Holidays and UKBench: docs/performance.md has the other half's result.

/** Beside the cells' agreement, which is 1 for the same picture and about 0.02 by chance. */
export const COLOUR_WEIGHT = 0.2;

/** Unrelated photos align on this many spots by chance, and next to never on `SURE_INLIERS`. */
const CHANCE_INLIERS = 3;
export const SURE_INLIERS = 8;
const INLIER_WEIGHT = 0.012;

/** How far the codewords of a shortlisted photo overlap with the query's, as a rule. */
const USUAL_OVERLAP = 0.9;
const OVERLAP_WEIGHT = 0.1;

/** Chance seldom gives more than the first, and in the largest library no more than the second. */
const CHANCE = { seldom: 0.23, never: 0.3 };
/** By how much a look-alike stands out from the end of the shortlist. */
const MARGIN = 0.035;

const CROWD = { size: 8, weight: 0.5 };
/** How much of a likeness is handed on through a third photo. */
const HANDED_ON = 0.8;

/** What a look at two photos' features adds to the likeness of their vectors. */
export function closerLook(inliers: number, wordOverlap = USUAL_OVERLAP): number {
  const geometry = INLIER_WEIGHT * Math.sqrt(Math.max(0, inliers - CHANCE_INLIERS));
  return geometry + OVERLAP_WEIGHT * (wordOverlap - USUAL_OVERLAP);
}

/**
 * Corrects the shortlisted photos' likeness to the query by their likeness to each other, `among[i][j]`.
 * - A photo that resembles many by chance, as foliage does, says less by resembling the query (the hubness correction
 *   of Conneau et al. 2018).
 * - A photo is as like the query as the weaker link of a path through a third: the far end of a panorama is found
 *   through its middle.
 */
export function amongNeighbours(likeness: number[], among: number[][]): number[] {
  const crowding = among.map((row) => {
    const byChance = row.filter((other) => other < CHANCE.never).sort((a, b) => b - a);
    return mean(byChance.slice(0, CROWD.size));
  });
  const usual = mean(crowding.filter((value) => value !== undefined)) ?? 0;
  const penalties = crowding.map((value = usual) => CROWD.weight * (value - usual));
  const direct = likeness.map((value, photo) => value - penalties[photo]);
  return direct.map((own, photo) => {
    const paths = direct.map((toThird, third) => Math.min(toThird, among[third][photo] - penalties[photo]));
    return own + HANDED_ON * (Math.max(own, ...paths) - own);
  });
}

/** The likeness at which look-alikes stop. The more photos there are, the higher chance reaches in the shortlist. */
export function leastLikeness(endOfShortlist = 0): number {
  return Math.min(CHANCE.never, Math.max(CHANCE.seldom, endOfShortlist + MARGIN));
}

/** From 0 to 1. Versions of the query's own capture take the upper half. */
export function scoreOf(likeness: number, samePhoto: boolean): number {
  return (Number(samePhoto) + Math.tanh(2 * Math.max(0, likeness))) / 2;
}

function mean(values: number[]): number | undefined {
  return values.length ? values.reduce((sum, value) => sum + value) / values.length : undefined;
}
