// The core gives reasons as codes with parameters. This folder words them, for the command line and the window alike.
import { canBeMerged } from '../merge.ts';
import { wordsIn, type ReasonIn } from './catalogue.ts';
import { DIFFERENCES } from './differences.ts';
import { KEEPER_REASONS } from './keepers.ts';
import { OBSTACLES, type Obstacle } from './obstacles.ts';
import { SHOT_REASONS } from './shots.ts';

export type { Loss } from './losses.ts';
export type { Obstacle };
export { LAPSES } from './obstacles.ts';

const MEMBER_REASONS = { ...KEEPER_REASONS, ...SHOT_REASONS, ...DIFFERENCES };

export type MemberReason = ReasonIn<typeof MEMBER_REASONS>;
export type KeeperCode = keyof typeof KEEPER_REASONS | keyof typeof SHOT_REASONS;

/** "smaller copy, 800x600; kept: it is offline". */
export function memberWords({ reasons, kept }: { reasons: MemberReason[]; kept: Obstacle | null }): string {
  const words = reasons.map((reason) => wordsIn(MEMBER_REASONS, reason));
  if (canBeMerged(kept)) words.push('can be merged');
  if (kept) words.push(`kept: ${wordsIn(OBSTACLES, kept)}`);
  return words.join('; ');
}
