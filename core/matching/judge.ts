// Decides how two photos are related from what the library stores of them, without reading a file.
import { free } from '../basics/memory.ts';
import type { PackedFeatures } from '../features/packed.ts';
import type { Facts, Pixels } from '../model/picture.ts';
import {
  attitude,
  compose,
  determinant,
  IDENTITY,
  inPixels,
  invert,
  isIdentity,
  type Transform,
} from '../model/transform.ts';
import { reversed, type Verdict } from '../model/verdict.ts';
import { layoutDistance } from '../vlad/vector.ts';
import { align, type Alignment } from './alignment.ts';
import { blocksOf, scaled, warp } from './blocks.ts';
import { compareClocks } from './capture-time.ts';
import { changesBetween } from './changes.ts';
import { hasBorder, overhang, wholeFrame } from './framing.ts';

/** Each part is read when it is first needed: most pairs are settled by their features alone. */
export interface DescribedPhoto {
  features: PackedFeatures;
  vector: Uint8Array;
  facts(): Facts;
  thumbnail(): Promise<Pixels>;
}

/** Spots that must agree between versions of one capture, and between shots of one scene. */
const MIN_EXACT = 4;
const MIN_INLIERS = 10;
/** The share of the frame that shots of one scene have in common at least. */
const MIN_SPREAD = 0.1;
/**
 * The share of matches that must be exact. Between shots, perspective moves most of them a little. So does noise in a
 * smooth photo, which therefore passes as long as its tones agree.
 */
const RIGID = { sameTones: 0.45, graded: 0.7 };
/** With this many, a thorough search for more would change nothing. */
const PLENTY = 30;
/** Shares of the frame: how far alignment may err, and a shift that is surely no error. */
const ALIGNMENT_ERROR = 0.004;
const NEARLY_WHOLE = 0.02;
const SAME_LAYOUT = 3;
/** Lower for a copy, which the files will settle. */
const MIN_CORRELATION = { edit: 0.85, copy: 0.7 };
/** Comparing below the thumbnails' resolution forgives their compression and their different sharpness. */
const COMPARED_SCALE = 0.75;

interface Compared {
  verdict: Verdict;
  changedInMiddle: boolean;
}

const UNRELATED: Verdict = { relation: 'unrelated', transform: IDENTITY, confirmed: false, scene: 1 };

/** `mirrorings` says which of the second picture and its mirror image to try. */
export async function judge(
  first: DescribedPhoto,
  second: DescribedPhoto,
  mirrorings = [false, true],
): Promise<Verdict> {
  const alignment = bestAlignment(first.features, second.features, mirrorings);
  const transforms = transformsToTry(first, second, alignment);
  const clocks = transforms.length ? compareClocks(first.facts().metadata, second.facts().metadata) : 'unknown';
  for (const transform of transforms) {
    const compared = await asOneCapture(first, second, transform);
    // What agrees only around the edges, and differs in the middle, is a frame or an app around two pictures.
    if (!compared || (compared.changedInMiddle && !alignment?.central)) continue;
    const { verdict } = compared;
    if (verdict.graded && transform === alignment?.transform && !isRigid(alignment, RIGID.graded)) continue;
    if (clocks === 'apart') return { ...UNRELATED, relation: 'similar', transform };
    return clocks === 'shifted' ? { ...verdict, clockShifted: true } : verdict;
  }
  return alignment && showsOneScene(first, second, alignment)
    ? { ...UNRELATED, relation: 'similar', transform: alignment.transform }
    : UNRELATED;
}

function bestAlignment(first: PackedFeatures, second: PackedFeatures, mirrorings: boolean[]): Alignment | undefined {
  let best: Alignment | undefined;
  for (const mirrored of mirrorings) {
    const quick = align(first, second, mirrored, 'quick');
    const alignment =
      quick && quick.inliers >= (isSparse(first, second) ? 3 : 4) && quick.inliers < PLENTY
        ? align(first, second, mirrored, 'thorough')
        : quick;
    if (alignment && alignment.inliers > (best?.inliers ?? 0)) best = alignment;
  }
  return best;
}

const isSparse = (first: PackedFeatures, second: PackedFeatures): boolean =>
  Math.min(first.count, second.count) < 4 * PLENTY;

function isRigid({ exact, inliers }: Alignment, share: number): boolean {
  return exact >= MIN_EXACT && exact + 1 >= share * inliers;
}

function transformsToTry(first: DescribedPhoto, second: DescribedPhoto, alignment?: Alignment): Transform[] {
  // Plenty of matches, all around the edges, are a watermark or an app's chrome.
  if (alignment?.centreUnmatched && alignment.exact >= 2 * MIN_INLIERS) return [];
  const transforms: Transform[] = [];
  if (alignment && isRigid(alignment, RIGID.sameTones)) {
    const { transform, spread } = alignment;
    // Points in one small spot say little about the corners.
    const error = ALIGNMENT_ERROR / Math.sqrt(Math.min(1, Math.max(0.02, spread * 3)));
    const whole = wholeFrame(transform, error);
    if (whole) return [whole];
    // Of two frames of one capture, one lies within the other. Those of a pan or a hand-held burst don't.
    if (Math.min(overhang(transform), overhang(invert(transform))) < error) transforms.push(transform);
    if (!wholeFrame(transform, NEARLY_WHOLE) && spread > 0.1 && alignment.exact >= PLENTY) return transforms;
  }
  // Whole frame onto whole frame aligns a stretched copy, and pictures with too few features.
  const sparse = isSparse(first.features, second.features);
  const reach = sparse ? 20 * SAME_LAYOUT : SAME_LAYOUT;
  if (layoutDistance(first.vector, second.vector) < reach && (sparse || isStretched(first, second)))
    transforms.push(IDENTITY);
  return transforms;
}

function isStretched({ features: first }: DescribedPhoto, { features: second }: DescribedPhoto): boolean {
  return Math.abs(Math.log((first.width * second.height) / (first.height * second.width))) > 2 * ALIGNMENT_ERROR;
}

async function asOneCapture(
  first: DescribedPhoto,
  second: DescribedPhoto,
  transform: Transform,
): Promise<Compared | undefined> {
  if (Math.abs(determinant(transform)) <= 1) return compareWithin(first, second, transform);
  const compared = await compareWithin(second, first, invert(transform));
  return compared && { ...compared, verdict: reversed(compared.verdict) };
}

/** Compares the inner picture with the part of the outer that it covers. */
async function compareWithin(
  outer: DescribedPhoto,
  inner: DescribedPhoto,
  transform: Transform,
): Promise<Compared | undefined> {
  const [outside, inside] = [await outer.thumbnail(), await inner.thumbnail()];
  const share = Math.abs(determinant(transform));
  const density = Math.sqrt(Math.abs(determinant(inPixels(transform, inside, outside))));
  const size = scaled(inside, Math.min(COMPARED_SCALE, density * 0.85));
  // A border bleeds into the outermost pixels.
  const [x, y] = share === 1 ? [0, 0] : [1.5 / size.width, 1.5 / size.height];
  const inset: Transform = [1 - 2 * x, 0, 0, 1 - 2 * y, x, y];
  const [part, whole] = [warp(outside, compose(transform, inset), size), warp(inside, inset, size)];
  const blocks = blocksOf(part, whole, 8);
  free(part.data, whole.data);

  const cutOff = inner.facts().damaged ? 'second' : outer.facts().damaged ? 'first' : undefined;
  const sameFrame = isIdentity(transform);
  const changes = changesBetween(blocks, { cutOff, sameFrame });
  if (!changes) return undefined;
  const { agreeing, correlation, overlaid, monochrome, graded } = changes;
  const untouched = sameFrame && !(overlaid || monochrome || graded || cutOff);
  if (agreeing && correlation < MIN_CORRELATION[untouched ? 'copy' : 'edit']) return undefined;
  // A copy of a blank picture is for the files to settle; nothing else can be said of one.
  if (!untouched && agreeing < 4) return undefined;

  const framed = share < 1 && hasBorder(outside, transform) ? 'first' : undefined;
  if (share < 1 && !framed && graded && isZoomed(outer.facts(), inner.facts())) return undefined;
  const verdict: Verdict = {
    relation: untouched ? 'copy' : 'edit',
    transform,
    confirmed: false,
    scene: framed ? 1 : share,
    framed,
    overlaid,
    monochrome,
    graded,
  };
  return { verdict, changedInMiddle: changes.inMiddle };
}

/** A crop has fewer pixels. As many on less of the scene, in other tones, is a camera that zoomed and metered anew. */
function isZoomed(outer: Facts, inner: Facts): boolean {
  const takenTogether = outer.metadata.takenAt && inner.metadata.takenAt;
  return !takenTogether && outer.width === inner.width && outer.height === inner.height;
}

function showsOneScene(first: DescribedPhoto, second: DescribedPhoto, alignment: Alignment): boolean {
  const { mirrored, degrees } = attitude(inPixels(alignment.transform, second.features, first.features));
  if (mirrored || alignment.inliers < MIN_INLIERS || alignment.spread < MIN_SPREAD) return false;
  // A watermark or an app's chrome is exactly upright in both, and keeps to the edges.
  const stampLike = alignment.exact > alignment.inliers / 2 && Math.abs(degrees) < 2;
  return !stampLike || alignment.central > MIN_EXACT;
}
