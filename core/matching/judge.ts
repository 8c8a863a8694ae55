// Decides how two photos are related from what the library stores of them, without reading a file.
import type { PackedFeatures } from '../features/packed.ts';
import type { Facts, Pixels } from '../model/picture.ts';
import { determinant, IDENTITY, invert, type Transform } from '../model/transform.ts';
import { reversed, type Rule, type Verdict } from '../model/verdict.ts';
import { layoutDistance } from '../vlad/vector.ts';
import { isRigid, isSparse, showsOneScene, transformsToTry } from './classify/frames.ts';
import { classifyThumbnails, mayHaveRotted, withClocks } from './classify/thumbnails.ts';
import { align } from './measure/alignment.ts';
import { hasBorder } from './measure/border.ts';
import { compareClocks } from './measure/clocks.ts';
import { isSameSize } from './measure/strips.ts';
import { measureThumbnails } from './measure/thumbnails.ts';
import type { Alignment } from './measurements.ts';
import { ALIGNMENT } from './thresholds.ts';

/** Each part is read when it is first needed: most pairs are settled by their features alone. */
export interface DescribedPhoto {
  features: PackedFeatures;
  vector: Uint8Array;
  facts(): Facts;
  thumbnail(): Promise<Pixels>;
}

/** `mirrorings` says which of the second picture and its mirror image to try. */
export async function judge(
  first: DescribedPhoto,
  second: DescribedPhoto,
  mirrorings = [false, true],
): Promise<Verdict> {
  const alignment = bestAlignment(first.features, second.features, mirrorings);
  const plain = { transform: IDENTITY, confirmed: false, scene: 1 };
  if (alignment && alignment.exact >= ALIGNMENT.minExact && mayHaveRotted(first.facts(), second.facts())) {
    return { ...plain, relation: 'copy', rule: 'same-length' };
  }
  let rule: Rule = 'no-alignment';
  const distance = layoutDistance(first.vector, second.vector);
  for (const transform of transformsToTry(first.features, second.features, distance, alignment)) {
    const verdict = await compare(first, second, transform, alignment);
    if ('transform' in verdict) {
      const clocks = compareClocks(first.facts().metadata, second.facts().metadata);
      return withClocks(verdict, clocks, clocks === 'apart' && (await mayBeEqual(first, second)));
    }
    rule = verdict.rule;
  }
  return alignment && showsOneScene(first.features, second.features, alignment)
    ? { ...plain, relation: 'similar', rule, transform: alignment.transform }
    : { ...plain, relation: 'unrelated', rule };
}

function bestAlignment(first: PackedFeatures, second: PackedFeatures, mirrorings: boolean[]): Alignment | undefined {
  const least = ALIGNMENT.worthSearching[isSparse(first, second) ? 'sparse' : 'usual'];
  let best: Alignment | undefined;
  for (const mirrored of mirrorings) {
    const quick = align(first, second, mirrored, 'quick');
    const isOpen = quick && quick.inliers >= least && quick.inliers < ALIGNMENT.plenty;
    const alignment = isOpen ? align(first, second, mirrored, 'thorough') : quick;
    if (alignment && alignment.inliers > (best?.inliers ?? 0)) best = alignment;
  }
  return best;
}

/** The verdict if they are one capture under this transform, and otherwise the rule by which they are not. */
async function compare(
  first: DescribedPhoto,
  second: DescribedPhoto,
  transform: Transform,
  alignment?: Alignment,
): Promise<Verdict | { rule: Rule }> {
  const isFirstOuter = Math.abs(determinant(transform)) <= 1;
  const [outer, inner, within] = isFirstOuter ? [first, second, transform] : [second, first, invert(transform)];
  const [outside, inside] = [await outer.thumbnail(), await inner.thumbnail()];
  const facts = { first: outer.facts(), second: inner.facts() };
  const cutOff = facts.second.damaged ? 'second' : facts.first.damaged ? 'first' : undefined;
  const measured = measureThumbnails(outside, inside, within, cutOff);
  // What agrees only around the edges, and differs in the middle, is a frame or an app around two pictures.
  if (measured.changedInMiddle && !alignment?.central) return { rule: 'other-subject' };
  const isBordered = Math.abs(determinant(within)) < 1 && hasBorder(outside, within);
  const verdict = classifyThumbnails({ ...measured, facts, transform: within, hasBorder: isBordered });
  if (!('transform' in verdict)) return verdict;
  if (verdict.graded && transform === alignment?.transform && !isRigid(alignment, ALIGNMENT.rigid.graded)) {
    return { rule: 'other-perspective' };
  }
  return isFirstOuter ? verdict : reversed(verdict);
}

/** Equal pixels give equal thumbnails, unless they went through different decoders. */
async function mayBeEqual(first: DescribedPhoto, second: DescribedPhoto): Promise<boolean> {
  const [a, b] = [first.facts(), second.facts()];
  if (!isSameSize(a, b)) return false;
  const isDecodedAlike = a.format === b.format && a.orientation === b.orientation;
  return !isDecodedAlike || Buffer.compare((await first.thumbnail()).data, (await second.thumbnail()).data) === 0;
}
