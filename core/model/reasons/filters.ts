import { wordsIn } from './catalogue.ts';
import { OBSTACLES, type Obstacle } from './obstacles.ts';

/** For a filter: words that fit every obstacle with this one's code. */
export function obstacleLabel(obstacle: Obstacle): string {
  return obstacle.code === 'holds-more' ? 'it holds something that the other lacks' : wordsIn(OBSTACLES, obstacle);
}
