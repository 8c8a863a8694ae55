import { isSecondLesser, reversed, type Pair, type Verdict } from '../model/verdict.ts';
import { coarseness, pixelCount } from './quality.ts';
import type { Picture } from './types.ts';

/**
 * In a time-lapse every frame passes for a copy of dozens until the files are read. So a picture is confirmed only
 * until it has failed this often: soon among files written alike, and late for what may be a frame's small copy.
 */
const FAILURES = { amongSiblings: 2, otherwise: 12 };

/** The stored verdicts of one cluster, by picture. */
export class Verdicts {
  readonly #pairs = new Map<Picture, Map<Picture, Pair>>();
  readonly #places = new Map<Picture, number>();
  readonly #failures = new Map<Picture, number>();
  readonly #generations = new Map<Picture, number>();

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
      const later = this.#byPlace(first, second) < 0 ? second : first;
      this.#failures.set(later, (this.#failures.get(later) ?? 0) + 1);
    }
    // In a fixed order, since signs of descent can run in a circle.
    for (const picture of pictures) this.generationOf(picture);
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

  between(first: Picture, second: Picture): Verdict | undefined {
    const pair = this.#pairs.get(first)?.get(second);
    return pair && (pair.firstId === first.id ? pair.verdict : reversed(pair.verdict));
  }

  /** Whether the second is a confirmed copy of the first, or is worth confirming as one. */
  mayBeCopy(first: Picture, second: Picture): boolean {
    const verdict = this.#pairs.get(first)?.get(second)?.verdict;
    if (verdict?.relation !== 'copy') return false;
    const limit = areSiblings(first, second) ? FAILURES.amongSiblings : FAILURES.otherwise;
    return verdict.confirmed || (this.#failures.get(second) ?? 0) < limit;
  }

  /** 0 unless it seems to have been made from another picture, and then one more than that one's. */
  generationOf(picture: Picture): number {
    if (!this.#generations.has(picture)) {
      this.#generations.set(picture, 0);
      const generations = this.#originsOf(picture).map((origin) => this.generationOf(origin) + 1);
      this.#generations.set(picture, Math.max(0, ...generations));
    }
    return this.#generations.get(picture) as number;
  }

  /** Whether it is proven to add nothing to a picture that it was made from. */
  isLesser(picture: Picture): boolean {
    return this.#originsOf(picture).some((origin) => isSecondLesser(this.between(origin, picture)));
  }

  #originsOf(picture: Picture): Picture[] {
    const origins = [];
    for (const [other, { firstId, verdict }] of this.#pairs.get(picture) ?? []) {
      if (verdict.origin === (firstId === other.id ? 'first' : 'second')) origins.push(other);
    }
    return this.inOrder(origins);
  }

  #byPlace(a: Picture, b: Picture): number {
    return (this.#places.get(a) ?? 0) - (this.#places.get(b) ?? 0);
  }
}

/** Written alike, yet not the same pixels: those would be exactly as sharp. */
function areSiblings(a: Picture, b: Picture): boolean {
  return (
    pixelCount(a.facts) === pixelCount(b.facts) &&
    coarseness(a.facts) === coarseness(b.facts) &&
    a.facts.quality?.sharpness !== b.facts.quality?.sharpness
  );
}
