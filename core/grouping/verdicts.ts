import { reversed, type Pair, type Verdict } from '../model/verdict.ts';
import { coarseness, pixelCount } from './quality.ts';
import type { Picture, Question } from './types.ts';

/**
 * In a time-lapse every frame passes for a copy of dozens until the files are read. So a picture is confirmed only
 * until it has failed this often: soon among files written alike, and late for what may be a frame's small copy.
 */
const FAILURES = { amongSiblings: 2, otherwise: 12 };

/** The verdicts of one cluster. It notes what it is asked for and lacks, as questions for the matcher. */
export class Verdicts {
  readonly #pairs = new Map<Picture, Map<Picture, Pair>>();
  readonly #places = new Map<Picture, number>();
  readonly #failures = new Map<Picture, number>();
  readonly #questions = new Map<string, Question>();

  /** `pictures` come likeliest original first. Of several with one content, the first gets the verdicts. */
  constructor(pictures: Picture[], pairs: Pair[]) {
    const byId = new Map(pictures.toReversed().map((picture) => [picture.id, picture]));
    pictures.forEach((picture, place) => {
      this.#places.set(picture, place);
      this.#pairs.set(picture, new Map());
    });
    for (const pair of pairs) {
      const [first, second] = [byId.get(pair.firstId), byId.get(pair.secondId)];
      if (!first || !second) continue;
      this.#pairs.get(first)?.set(second, pair);
      this.#pairs.get(second)?.set(first, pair);
      if (!pair.verdict.confirmed || pair.verdict.relation === 'copy') continue;
      const lesser = this.#byPlace(first, second) < 0 ? second : first;
      this.#failures.set(lesser, (this.#failures.get(lesser) ?? 0) + 1);
    }
  }

  get questions(): Question[] {
    return [...this.#questions.values()];
  }

  /** The pictures that have one of these relations with it, in no particular order. */
  linked(picture: Picture, ...relations: Verdict['relation'][]): Picture[] {
    const found = [];
    for (const [other, { verdict }] of this.#pairs.get(picture) ?? []) {
      if (relations.includes(verdict.relation)) found.push(other);
    }
    return found;
  }

  /** Likeliest original first. */
  inOrder(pictures: Picture[]): Picture[] {
    return pictures.toSorted((a, b) => this.#byPlace(a, b));
  }

  /** The verdict, if there is one. Otherwise it asks for it. */
  compare(first: Picture, second: Picture): Verdict | undefined {
    const pair = this.#pairs.get(first)?.get(second);
    if (!pair) this.#ask('compare', first, second);
    return pair && (pair.firstId === first.id ? pair.verdict : reversed(pair.verdict));
  }

  /** The same, and it asks to have a likely copy confirmed. */
  confirm(first: Picture, second: Picture): Verdict | undefined {
    const verdict = this.compare(first, second);
    const readable = [first, second].every(({ files }) => files.some((file) => !file.offline));
    if (verdict?.relation === 'copy' && !verdict.confirmed && readable) this.#ask('confirm', first, second);
    return verdict;
  }

  /** Whether the second is a confirmed copy of the first, or is worth confirming as one. */
  mayBeCopy(first: Picture, second: Picture): boolean {
    const verdict = this.compare(first, second);
    if (verdict?.relation !== 'copy') return false;
    const limit = areSiblings(first, second) ? FAILURES.amongSiblings : FAILURES.otherwise;
    return verdict.confirmed || (this.#failures.get(second) ?? 0) < limit;
  }

  #byPlace(a: Picture, b: Picture): number {
    return (this.#places.get(a) ?? 0) - (this.#places.get(b) ?? 0);
  }

  #ask(ask: Question['ask'], { id: firstId }: Picture, { id: secondId }: Picture): void {
    const question = { ask, firstId, secondId };
    this.#questions.set(keyOf(question), question);
  }
}

/** The same for a question and its reverse. */
export function keyOf({ ask, firstId, secondId }: Question): string {
  return `${ask} ${Math.min(firstId, secondId)} ${Math.max(firstId, secondId)}`;
}

/** Written alike, yet not the same pixels: those would be exactly as sharp. */
function areSiblings(a: Picture, b: Picture): boolean {
  return (
    pixelCount(a.facts) === pixelCount(b.facts) &&
    coarseness(a.facts) === coarseness(b.facts) &&
    a.facts.quality?.sharpness !== b.facts.quality?.sharpness
  );
}
