import type { ShotQuality } from '../model/picture.ts';
import type { Criterion } from './ranking.ts';

type ExposureFault = (shot: ShotQuality) => 'blown-out' | 'too-dark' | undefined;

/** A shot is too dark below this share of the brightness of its series' middle shot. */
const TOO_DARK = 0.55;
/** It is blown out when this much more of its subject is white than in a shot that is this much darker. */
const BLOWN_OUT = { share: 0.04, brightness: 1.1 };

/** Judges exposure within a series, since a white sky or a night scene is no fault of any one shot. */
export function exposureFaults(series: ShotQuality[]): ExposureFault {
  const middle = series.map(({ brightness }) => brightness).sort((a, b) => a - b)[(series.length - 1) >> 1];
  const isDark = ({ brightness }: ShotQuality): boolean => brightness < TOO_DARK * middle;
  const [leastBlown] = series.filter((shot) => !isDark(shot)).sort((a, b) => a.blown - b.blown);
  // Blur also takes the white out of small highlights, but it leaves the picture as bright.
  const isBlown = ({ blown, brightness }: ShotQuality): boolean =>
    leastBlown !== undefined &&
    blown > leastBlown.blown + BLOWN_OUT.share &&
    brightness > leastBlown.brightness * BLOWN_OUT.brightness;
  return (shot) => (isDark(shot) ? 'too-dark' : isBlown(shot) ? 'blown-out' : undefined);
}

/** The sharpest of those that are well exposed. */
export function qualityOrder(faultOf: ExposureFault): Criterion<ShotQuality>[] {
  return [
    ['sharpest', (shot) => !faultOf(shot)],
    ['sharpest', ({ sharpness }) => sharpness],
  ];
}
