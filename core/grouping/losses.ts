// What a file holds that another, with the same picture, lacks.
import { companionLoss } from '../folders/companions.ts';
import type { Extra, Facts, Metadata } from '../imaging/types.ts';
import type { Candidate } from './types.ts';

const EXTRAS: Record<Extra, string> = {
  alpha: 'transparency',
  video: 'an embedded video',
  'depth-map': 'a depth map',
  'gain-map': 'an HDR gain map',
};

/** About ten metres: programs round coordinates when they write them. */
const SAME_PLACE_DEGREES = 1e-4;

/** Programs respell what a camera wrote, so there it is enough that the field is filled. */
const FIELDS: [name: string, isLost: (going: Metadata, staying: Metadata) => unknown][] = [
  ['a capture time', (going, staying) => going.takenAt && !staying.takenAt?.startsWith(going.takenAt)],
  ['the camera', (going, staying) => going.camera && !staying.camera],
  ['the lens', (going, staying) => going.lens && !staying.lens],
  ['the exposure', (going, staying) => going.exposure && !staying.exposure],
  ['a place', (going, staying) => going.place && !isNear(going.place, staying.place)],
  ['a rating', (going, staying) => going.rating !== undefined && going.rating !== staying.rating],
  ['a caption', (going, staying) => going.caption && going.caption !== staying.caption],
  ['keywords', (going, staying) => going.keywords?.some((keyword) => !staying.keywords?.includes(keyword))],
  ['a creator', (going, staying) => going.creator && going.creator !== staying.creator],
];

/** In plain words, as in "a caption" or "16-bit colour". */
export function losses(going: Candidate, staying: Candidate): string[] {
  const { facts } = staying.picture;
  return [
    ...(going.picture === staying.picture ? [] : contentLosses(going.picture.facts, facts)),
    companionLoss(going.companions, staying.companions, facts.metadata.takenAt !== undefined) ?? [],
  ].flat();
}

function contentLosses(going: Facts, staying: Facts): string[] {
  return [
    ...FIELDS.filter(([, isLost]) => isLost(going.metadata, staying.metadata)).map(([name]) => name),
    ...(going.bitDepth > staying.bitDepth ? [`${going.bitDepth}-bit colour`] : []),
    // Only first frames are compared, so the others may differ even when there are as many.
    ...(going.frames > 1 ? [`${going.frames} frames or pages`] : []),
    ...going.extras.filter((extra) => !staying.extras.includes(extra)).map((extra) => EXTRAS[extra]),
  ];
}

function isNear(a: NonNullable<Metadata['place']>, b: Metadata['place']): boolean {
  return b !== undefined && Math.hypot(a.latitude - b.latitude, a.longitude - b.longitude) < SAME_PLACE_DEGREES;
}
