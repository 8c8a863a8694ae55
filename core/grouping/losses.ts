// What a file holds that another, with the same picture, lacks.
import { companionLosses } from '../model/companions.ts';
import type { Facts, Metadata } from '../model/picture.ts';
import type { Loss } from '../model/reasons/index.ts';
import type { GroupedFile } from './types.ts';

/** About ten metres: programs round coordinates when they write them. */
const SAME_PLACE_DEGREES = 1e-4;

/** Programs respell what a camera wrote, so there it is enough that the field is filled. */
const FIELDS: [
  code: Exclude<Loss['code'], 'depth' | 'frames'>,
  isLost: (going: Metadata, staying: Metadata) => unknown,
][] = [
  ['capture-time', (going, staying) => going.takenAt && !staying.takenAt?.startsWith(going.takenAt)],
  ['camera', (going, staying) => going.camera && !staying.camera],
  ['lens', (going, staying) => going.lens && !staying.lens],
  ['exposure', (going, staying) => going.exposure && !staying.exposure],
  ['place', (going, staying) => going.place && !isNear(going.place, staying.place)],
  ['rating', (going, staying) => going.rating !== undefined && going.rating !== staying.rating],
  ['caption', (going, staying) => going.caption && going.caption !== staying.caption],
  ['keywords', (going, staying) => going.keywords?.some((keyword) => !staying.keywords?.includes(keyword))],
  ['creator', (going, staying) => going.creator && going.creator !== staying.creator],
];

export function losses(going: GroupedFile, staying: GroupedFile): Loss[] {
  const { facts } = staying.picture;
  return [
    ...(going.picture === staying.picture ? [] : contentLosses(going.picture.facts, facts)),
    ...companionLosses(going.companions, staying.companions, facts.metadata.takenAt !== undefined),
  ];
}

function contentLosses(going: Facts, staying: Facts): Loss[] {
  return [
    ...FIELDS.filter(([, isLost]) => isLost(going.metadata, staying.metadata)).map(([code]) => ({ code })),
    ...(going.bitDepth > staying.bitDepth ? [{ code: 'depth' as const, bits: going.bitDepth }] : []),
    // Only first frames are compared, so the others may differ even when there are as many.
    ...(going.frames > 1 ? [{ code: 'frames' as const, count: going.frames }] : []),
    ...going.extras.filter((extra) => !staying.extras.includes(extra)).map((code) => ({ code })),
  ];
}

function isNear(a: NonNullable<Metadata['place']>, b: Metadata['place']): boolean {
  return b !== undefined && Math.hypot(a.latitude - b.latitude, a.longitude - b.longitude) < SAME_PLACE_DEGREES;
}
