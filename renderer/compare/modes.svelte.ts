import type { Handlers } from '../lib/commands.ts';
import { habits } from './comparison.svelte.ts';
import type { Mode } from './Stage.svelte';

export const MODES: [Mode, string][] = [
  ['sideBySide', 'Side by side'],
  ['flip', 'Flip'],
  ['wipe', 'Wipe'],
  ['difference', 'Differences'],
];

/** The commands that change how two photos are compared. */
export class Modes {
  /** In flip mode, whether the second is on top. */
  flipped = $state(true);

  readonly commands: Handlers = {
    ...Object.fromEntries(MODES.map(([mode]) => [mode, () => (habits.mode = mode)])),
    flip: () => {
      this.flipped = habits.mode !== 'flip' || !this.flipped;
      habits.mode = 'flip';
    },
    align: () => (habits.align = !habits.align),
    details: () => (habits.details = !habits.details),
  };
}
