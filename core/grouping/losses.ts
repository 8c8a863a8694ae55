// What a file holds that another, with the same picture, lacks.
import { attributeLosses, companionLosses, tagsInSidecars } from '../model/companions.ts';
import type { Facts } from '../model/picture.ts';
import type { Loss } from '../model/reasons/index.ts';
import { lostKinds, type TagDigests } from '../model/tags.ts';
import type { GroupedFile } from './types.ts';

export function losses(going: GroupedFile, staying: GroupedFile): Loss[] {
  const { facts } = staying.picture;
  const all = [
    ...(going.picture === staying.picture
      ? []
      : contentLosses(going.picture.facts, facts, tagsInSidecars(staying.companions))),
    ...attributeLosses(going.attributes, staying.attributes),
    ...companionLosses(going.companions, staying.companions, facts.metadata.takenAt !== undefined, facts.tags),
  ];
  // A face's place is given on the picture as it is stored, and so would be wrong on the other.
  const isTurned = going.picture.facts.orientation !== facts.orientation;
  const once = new Map(all.map((loss) => [loss.code, loss]));
  return [...once.values()].map((loss) => (loss.code === 'faces' && isTurned ? { code: 'turned-faces' } : loss));
}

function contentLosses(going: Facts, staying: Facts, inSidecars: TagDigests[]): Loss[] {
  return [
    ...lostKinds(going.tags, [staying.tags, ...inSidecars]).map((code) => ({ code })),
    ...(going.bitDepth > staying.bitDepth ? [{ code: 'depth' as const, bits: going.bitDepth }] : []),
    // Only first frames are compared, so the others may differ even when there are as many.
    ...(going.frames > 1 ? [{ code: 'frames' as const, count: going.frames }] : []),
    ...going.extras.filter((extra) => !staying.extras.includes(extra)).map((code) => ({ code })),
  ];
}
