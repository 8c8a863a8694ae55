import { wordsIn } from './catalogue.ts';
import { OBSTACLES, type Obstacle } from './obstacles.ts';

/** For the obstacles whose own words name a particular thing. */
const IN_GENERAL: Partial<Record<Obstacle['code'], string>> = {
  'holds-more': 'it holds something that the other lacks',
  'maybe-protected': 'it may have been in a protected folder',
  catalogued: 'a Lightroom catalogue lists it',
};

/** For a filter: words that fit every obstacle with this one's code. */
export function obstacleLabel(obstacle: Obstacle): string {
  return IN_GENERAL[obstacle.code] ?? wordsIn(OBSTACLES, obstacle);
}
