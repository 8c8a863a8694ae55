// What a file holds that another, with the same picture, lacks.
import { attributeLosses, companionLosses } from '../model/companions.ts';
import type { Facts } from '../model/picture.ts';
import type { Loss } from '../model/reasons/index.ts';
import { lostKinds } from '../model/tags.ts';
import type { GroupedFile } from './types.ts';

export function losses(going: GroupedFile, staying: GroupedFile): Loss[] {
  const { facts } = staying.picture;
  return [
    ...(going.picture === staying.picture ? [] : contentLosses(going.picture.facts, facts)),
    ...attributeLosses(going.attributes, staying.attributes),
    ...companionLosses(going.companions, staying.companions, facts.metadata.takenAt !== undefined),
  ];
}

function contentLosses(going: Facts, staying: Facts): Loss[] {
  return [
    ...lostKinds(going.tags, [staying.tags]).map((code) => ({ code })),
    ...(going.bitDepth > staying.bitDepth ? [{ code: 'depth' as const, bits: going.bitDepth }] : []),
    // Only first frames are compared, so the others may differ even when there are as many.
    ...(going.frames > 1 ? [{ code: 'frames' as const, count: going.frames }] : []),
    ...going.extras.filter((extra) => !staying.extras.includes(extra)).map((code) => ({ code })),
  ];
}
