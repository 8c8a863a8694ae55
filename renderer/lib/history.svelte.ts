// Undo, for decisions, clean-ups and imports alike. The library keeps them all, so they can be undone after a restart.
import pLimit from 'p-limit';
import { SvelteSet } from 'svelte/reactivity';
import { stepWords } from '../../core/model/reasons/steps.ts';
import { api, type DecisionStep, type Refusal } from './api.ts';
import { count } from './format.ts';
import { library } from './library.svelte.ts';
import { notices } from './notices.svelte.ts';

interface Step {
  at: number;
  /** Follows the word "Undo". */
  name: string;
  /** What `Removal.undo` takes back. Without it, the step is a decision. */
  changeId?: number;
}

class History {
  /** Shows the user what an undone decision was about. */
  show?: (step: DecisionStep) => Promise<void>;
  /** Steps and undos take turns, so that a quick Undo takes back the key before it and nothing older. */
  readonly #inTurn = pLimit(1);
  /** One that can't be undone just now, such as on an unplugged drive, must not bar the way to the steps before it. */
  readonly #tried = new SvelteSet<number>();

  /** The latest step that can still be undone. */
  last = $derived.by((): Step | undefined => {
    const { lastDecision, cleanups = [], imports = [] } = library.overview ?? {};
    const restorable = cleanups.filter(({ state }) => state === 'restorable');
    const steps: Step[] = [
      ...restorable.map(({ id, at }) => ({ at, name: 'the clean-up', changeId: id })),
      ...imports.map(({ id, at }) => ({ at, name: 'the import', changeId: id })),
    ].filter(({ changeId }) => !this.#tried.has(changeId));
    if (lastDecision) steps.push({ at: lastDecision.at, name: stepWords(lastDecision.action) });
    return steps.sort((a, b) => b.at - a.at)[0];
  });

  /** Runs an action that can be undone. */
  perform(action: () => Promise<unknown>): Promise<void> {
    return this.#inTurn(async () => {
      // The Undo of an earlier notice would now undo this step.
      notices.show(undefined);
      await action().finally(() => library.refresh());
    });
  }

  undo(): Promise<void> {
    return this.#inTurn(async () => {
      const { changeId } = this.last ?? {};
      if (changeId) return restore(changeId).finally(() => this.#tried.add(changeId));
      const step = await api.decisions.undo().finally(() => library.refresh());
      if (!step) return;
      notices.show({ text: `Undid ${stepWords(step.action)}` });
      await this.show?.(step);
    });
  }
}

export const history = new History();

export async function restore(cleanupId: number): Promise<void> {
  const { restored, refused, takenBack } = await api.removal.undo(cleanupId);
  await library.refresh();
  const { length } = takenBack ?? restored;
  if (length || !refused.length)
    notices.show({ text: `${takenBack ? 'Took back' : 'Restored'} ${count(length, 'file')}` });
  reportRefused(refused, takenBack ? 'stayed in your archive' : 'could not be restored');
}

export function reportRefused(files: Refusal[], outcome: string): void {
  if (files.length === 0) return;
  const lost = files.filter(({ code }) => code === 'lost').length;
  const text = lost
    ? `${count(lost, 'file')} left Recently Removed outside Twinlens. Look in the system’s trash.`
    : 'Twinlens left each as it was, for the reason below.';
  void notices.ask({ title: `${count(files.length, 'file')} ${outcome}`, text, files });
}
