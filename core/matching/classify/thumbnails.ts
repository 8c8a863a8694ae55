// Whether two aligned thumbnails show one capture. An edit keeps every block's pattern, whatever it does to the tones,
// except where it lays something over the picture. Another shot, or the same form with other figures, does not.
import type { Facts } from '../../model/picture.ts';
import { determinant, isIdentity, type Transform } from '../../model/transform.ts';
import type { Rule, Side, Verdict } from '../../model/verdict.ts';
import type { Clocks, ThumbnailMeasurements } from '../measurements.ts';
import { THUMBNAILS } from '../thresholds.ts';

/** The second picture shows all of the first, or a part of it. */
export interface ThumbnailPair extends ThumbnailMeasurements {
  facts: Record<Side, Facts>;
  transform: Transform;
  /** What the first shows around the second is a border. */
  hasBorder: boolean;
}

type Refusal = { relation: 'unrelated'; rule: Rule };
type Changes = Pick<Verdict, 'graded' | 'overlaid'>;

const refused = (rule: Rule): Refusal => ({ relation: 'unrelated', rule });

export function classifyThumbnails(overlap: ThumbnailPair): Verdict | Refusal {
  const { facts, transform, agreeing, correlation, monochrome, hasBorder } = overlap;
  const changes = changesIn(overlap);
  if ('rule' in changes) return changes;
  const { graded, overlaid } = changes;
  const isRetoned = graded && !mayLookGraded(facts.first, facts.second);
  const mayBeCopy = isIdentity(transform) && !(overlaid || monochrome || isRetoned || isCutOff(overlap));
  const relation = mayBeCopy ? 'copy' : 'edit';
  if (agreeing > 0 && correlation < THUMBNAILS.minCorrelation[mayBeCopy && !graded ? 'copy' : 'edit'])
    return refused('other-patterns');
  // A copy of a blank picture is for the files to settle; nothing else can be said of one.
  if (!mayBeCopy && agreeing < THUMBNAILS.minAgreeing) return refused('no-pattern');
  const share = Math.abs(determinant(transform));
  if (share < 1 && !hasBorder && graded && isZoomed(facts.first, facts.second)) return refused('zoomed');
  const framing = hasBorder ? ({ scene: 1, framed: 'first' } as const) : { scene: share };
  return { relation, rule: 'same-patterns', transform, confirmed: false, ...framing, overlaid, monochrome, graded };
}

/** A dropped profile looks like a grade, and so does a HEIC's own thumbnail beside its picture. The files will tell. */
function mayLookGraded(first: Facts, second: Facts): boolean {
  return first.colourSpace !== second.colourSpace || (first.format === 'heic') !== (second.format === 'heic');
}

const isCutOff = ({ facts }: ThumbnailPair): boolean => facts.first.damaged || facts.second.damaged;

function changesIn(overlap: ThumbnailPair): Changes | Refusal {
  const { blocks, changed, graded, transform } = overlap;
  if (graded && overlap.toneCorrelation < THUMBNAILS.minToneCorrelation) return refused('other-tones');
  // The blocks along the cut are part picture and part filling.
  if (isCutOff(overlap))
    return changed <= THUMBNAILS.cutRows * Math.sqrt(blocks) ? { graded } : refused('other-patterns');
  const isSpot = changed > 0 && changed <= THUMBNAILS.spotShare * blocks;
  if (isSpot && isIdentity(transform) && !graded && !overlap.isPage) return { graded };

  const changes: Changes = { graded };
  for (const { share, coversMiddle, repatterned, addedTo } of overlap.patches) {
    if (share > THUMBNAILS.maxOverlay[coversMiddle ? 'central' : 'aside']) return refused('other-subject');
    // Tones can be changed locally, and a strong curve flattens highlights and shadows.
    if (repatterned <= (graded ? THUMBNAILS.curvedBlocks : 0)) changes.graded = true;
    else if (addedTo && addedTo === (changes.overlaid ?? addedTo)) changes.overlaid = addedTo;
    else return refused('other-subject');
  }
  return changes;
}

/** A crop has fewer pixels. As many on less of the scene, in other tones, is a camera that zoomed and metered anew. */
function isZoomed(outer: Facts, inner: Facts): boolean {
  const takenTogether = outer.metadata.takenAt && inner.metadata.takenAt;
  return !takenTogether && outer.width === inner.width && outer.height === inner.height;
}

/** Rot leaves a compressed file's length as it was, and two photos all but never share one. */
export function mayHaveRotted(first: Facts, second: Facts): boolean {
  return (
    !first.lossless && (['format', 'bytes', 'width', 'height'] as const).every((key) => first[key] === second[key])
  );
}

/** Capture times that differ mean two captures, unless the files turn out to have the same pixels. */
export function withClocks(verdict: Verdict, clocks: Clocks, mayBeEqual: boolean): Verdict {
  if (clocks === 'unknown') return verdict;
  if (clocks === 'shifted' || (verdict.relation === 'copy' && mayBeEqual)) return { ...verdict, clockShifted: true };
  return { relation: 'similar', rule: 'clocks-apart', transform: verdict.transform, confirmed: false, scene: 1 };
}
