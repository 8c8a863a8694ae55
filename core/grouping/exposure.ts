import type { ShotQuality } from '../model/picture.ts';
import type { Criterion } from './ranking.ts';

type Judge = (shot: ShotQuality) => 'blown-out' | 'too-dark' | undefined;

/** A shot is too dark below this share of the brightness of its series' middle shot. */
const TOO_DARK = 0.55;
/** It is blown out when this much more of its subject is white than in the best of the others. */
const BLOWN_OUT = 0.04;

/** Judges exposure within a series, since a white sky or a night scene is no fault of any one shot. */
export function exposureJudge(series: ShotQuality[]): Judge {
  const middle = series.map(({ brightness }) => brightness).sort((a, b) => a - b)[(series.length - 1) >> 1];
  const isDark = ({ brightness }: ShotQuality): boolean => brightness < TOO_DARK * middle;
  const leastBlown = series.reduce((least, shot) => (isDark(shot) ? least : Math.min(least, shot.blown)), 1);
  return (shot) => (isDark(shot) ? 'too-dark' : shot.blown > leastBlown + BLOWN_OUT ? 'blown-out' : undefined);
}

/** The sharpest of those that are well exposed. */
export function qualityOrder(faultOf: Judge): Criterion<ShotQuality>[] {
  return [
    ['sharpest', (shot) => !faultOf(shot)],
    ['sharpest', ({ sharpness }) => sharpness],
  ];
}
