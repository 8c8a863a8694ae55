// The user's choices about carrying tags, while the clean-up dialog is open.
import { SvelteMap } from 'svelte/reactivity';
import type { Conflict, MergeOptions } from '../../core/model/merge.ts';

/** All copies of one keeper share a question about a field. */
export interface Question extends Conflict {
  key: string;
}

export class Merging {
  isOn = $state(false);
  withNames = $state(false);
  /** A plan no longer lists a conflict that is settled, and the user may still change the answer. */
  questions = $state.raw<Question[]>([]);
  readonly answers = new SvelteMap<string, string>();

  get options(): MergeOptions {
    if (!this.isOn) return {};
    const settled = [...this.answers].map(([key, value]) => ({ ...JSON.parse(key), value }));
    return { merge: true, withNames: this.withNames, settled };
  }

  /** Takes the conflicts of the latest plan. */
  ask(conflicts: Conflict[] = []): void {
    const keyed = conflicts.map((one) => ({ ...one, key: JSON.stringify({ keeper: one.keeper, field: one.field }) }));
    const open = [...Map.groupBy(keyed, ({ key }) => key).values()].map((alike) => ({
      ...alike[0],
      copyValues: Object.keys(
        Object.groupBy(
          alike.flatMap(({ copyValues }) => copyValues),
          String,
        ),
      ),
    }));
    const answered = this.questions.filter(({ key }) => this.answers.has(key));
    this.questions = [...answered, ...open].sort((a, b) => (a.key < b.key ? -1 : 1));
  }

  /** An empty value takes the answer back. */
  answer({ key }: Question, value: string): void {
    if (value) this.answers.set(key, value);
    else this.answers.delete(key);
  }

  prefer(whose: 'keeper' | 'copy'): void {
    for (const question of this.questions) {
      this.answer(question, (whose === 'keeper' && question.keeperValue) || question.copyValues[0]);
    }
  }
}
