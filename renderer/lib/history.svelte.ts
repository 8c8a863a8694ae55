// Undo, for decisions and clean-ups alike.
import pLimit from 'p-limit';
import { api, type Refusal } from './api.ts';
import { count } from './format.ts';
import { library } from './library.svelte.ts';
import { notices } from './notices.svelte.ts';

export interface Step {
  /** Follows the word "Undo". */
  name: string;
  undo(): Promise<unknown>;
  cleanupId?: number;
}

class History {
  #steps = $state.raw<Step[]>([]);
  /** Steps and undos take turns, so that a quick Undo takes back the key before it and nothing older. */
  readonly #inTurn = pLimit(1);

  /** The last step that can still be undone. A clean-up can be, also after a restart, until it is emptied. */
  last = $derived.by((): Step | undefined => {
    const { cleanups = [], imports = [] } = library.overview ?? {};
    const restorable = [...cleanups.filter(({ state }) => state === 'restorable'), ...imports].sort(
      (a, b) => b.at - a.at,
    );
    const stands = ({ cleanupId }: Step): boolean => !cleanupId || restorable.some(({ id }) => id === cleanupId);
    return this.#steps.findLast(stands) ?? (restorable[0] && cleanupStep(restorable[0].id));
  });

  /** Runs an action that returns the way to undo it. */
  perform(action: () => Promise<Step | undefined>): Promise<void> {
    return this.#inTurn(async () => {
      // The Undo of an earlier notice would now undo this step.
      notices.show(undefined);
      const step = await action().finally(() => library.refresh());
      if (step) this.#steps = [...this.#steps, step];
    });
  }

  undo(): Promise<void> {
    return this.#inTurn(async () => {
      const step = this.last;
      if (!step) return;
      this.#steps = this.#steps.filter((other) => other !== step);
      await step.undo().finally(() => library.refresh());
      if (!step.cleanupId) notices.show({ text: `Undid ${step.name}` });
    });
  }
}

export const history = new History();

export function cleanupStep(cleanupId: number): Step {
  return { name: 'the clean-up', cleanupId, undo: () => restore(cleanupId) };
}

export async function restore(cleanupId: number): Promise<void> {
  const { restored, refused, takenBack } = await api.removal.undo(cleanupId);
  await library.refresh();
  notices.show({ text: `${takenBack ? 'Took back' : 'Restored'} ${count((takenBack ?? restored).length, 'file')}` });
  reportRefused(refused, takenBack ? 'stayed in your archive' : 'could not be restored');
}

export function reportRefused(files: Refusal[], outcome: string): void {
  if (files.length === 0) return;
  void notices.ask({ title: `${count(files.length, 'file')} ${outcome}`, text: 'Nothing has been lost.', files });
}
