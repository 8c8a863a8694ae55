/** What a shot is within its series. */
export const SHOT_REASONS = {
  sharpest: 'the sharpest shot',
  'sharpest-remaining': 'the sharpest whole shot that stays',
  'another-shot': 'another shot of the scene',
};
