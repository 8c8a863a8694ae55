// Undo, for decisions and clean-ups alike.
import { api, type Refusal } from './api.ts';
import { count } from './format.ts';
import { library } from './library.svelte.ts';
import { notices } from './notices.svelte.ts';

interface Step {
  /** Follows the word "Undo". */
  name: string;
  undo(): Promise<unknown>;
  cleanupId?: number;
}

class History {
  #steps = $state.raw<Step[]>([]);
  #busy = false;

  /** The last step that can still be undone. A clean-up can be, also after a restart, until it is emptied. */
  last = $derived.by((): Step | undefined => {
    const restorable = library.overview?.cleanups.filter(({ state }) => state === 'restorable') ?? [];
    const stands = ({ cleanupId }: Step): boolean => !cleanupId || restorable.some(({ id }) => id === cleanupId);
    return this.#steps.findLast(stands) ?? (restorable[0] && cleanupStep(restorable[0].id));
  });

  async record(step: Step): Promise<void> {
    this.#steps = [...this.#steps, step];
    // The Undo of an earlier notice would now undo this step.
    if (notices.current?.undoable) notices.show(undefined);
    await library.refresh();
  }

  async undo(): Promise<void> {
    const step = this.last;
    if (!step || this.#busy) return;
    this.#busy = true;
    this.#steps = this.#steps.filter((other) => other !== step);
    try {
      await step.undo();
      if (!step.cleanupId) notices.show({ text: `Undid ${step.name}` });
      await library.refresh();
    } finally {
      this.#busy = false;
    }
  }
}

export const history = new History();

export function cleanupStep(cleanupId: number): Step {
  return { name: 'the clean-up', cleanupId, undo: () => restore(cleanupId) };
}

export async function restore(cleanupId: number): Promise<void> {
  const { restored, refused } = await api.removal.undo(cleanupId);
  await library.refresh();
  notices.show({ text: `Restored ${count(restored.length, 'file')}` });
  reportRefused(refused, 'could not be restored');
}

export function reportRefused(files: Refusal[], outcome: string): void {
  if (files.length === 0) return;
  void notices.ask({ title: `${count(files.length, 'file')} ${outcome}`, text: 'Nothing has been lost.', files });
}
