// Which shot of a series is suggested, and which files go with those that the user rejects.
import type { ShotQuality } from '../model/picture.ts';
import type { MemberReason } from '../model/reasons/index.ts';
import { staysHashOf } from './choices.ts';
import { exposureFaults, qualityOrder } from './exposure.ts';
import { staying } from './marks.ts';
import { isDependable } from './pictures.ts';
import { WHOLE } from './quality.ts';
import { ranked, through } from './ranking.ts';
import { filesOf, inTimeOrder, type FormedShot } from './shots.ts';
import type { FormedMember, GroupedFile } from './types.ts';

/** A member for each shot in time order, and then one for each of their other files. Only the user marks shots. */
export function seriesMembers(series: FormedShot[]): FormedMember[] {
  const shots = inTimeOrder(series);
  const stayerFor = rejectedFiles(shots);
  const standing = shots.filter((shot) => !filesOf(shot).some((file) => stayerFor.has(file)));
  const faultOf = exposureFaults(shots.flatMap(({ head }) => head.picture.facts.quality ?? []));
  const order = [
    ...through(({ head }: FormedShot) => head.picture, [WHOLE]),
    ...through(qualityOf, qualityOrder(faultOf)),
  ];
  const [sharpest] = ranked(shots, order, ({ head }) => head.picture.hash);
  const [keeper] = ranked(standing, [['your-keeper', claimOf], ...order], ({ head }) => head.picture.hash);

  function reasonFor(shot: FormedShot): MemberReason {
    if (shot === keeper && claimOf(shot)) return { code: 'your-keeper' };
    if (shot === sharpest) return { code: 'sharpest' };
    const { quality } = shot.head.picture.facts;
    return { code: shot === keeper ? 'sharpest-remaining' : ((quality && faultOf(quality)) ?? 'another-shot') };
  }

  const members = shots.flatMap((shot) =>
    shot.members.map(({ file, role }): FormedMember => {
      const isHead = file === shot.head;
      const member: FormedMember = {
        ...staying(file),
        relation: isHead && shot === keeper ? 'keeper' : 'similar',
        of: isHead && shot === keeper ? null : keeper.head,
        reasons: [isHead ? reasonFor(shot) : { code: 'part-of-shot' }],
        role,
        shotOf: isHead ? undefined : shot.head,
      };
      const of = stayerFor.get(file);
      const reasons: MemberReason[] = isHead ? member.reasons : [{ code: 'rejected-shot' }];
      return of ? { ...member, suggestion: 'remove', chosen: true, of, reasons } : member;
    }),
  );
  return [...members.filter(({ shotOf }) => !shotOf), ...members.filter(({ shotOf }) => shotOf)];
}

function qualityOf({ head }: FormedShot): ShotQuality {
  return head.picture.facts.quality ?? { sharpness: 0, brightness: 0, blown: 0 };
}

function claimOf(shot: FormedShot): number {
  return filesOf(shot).reduce((latest, { choices }) => Math.max(latest, choices['keeper-similar']?.id ?? 0), 0);
}

/**
 * The files that go in favour of another shot, each with the file that stays for it. A rejection holds only while the
 * shot that the user saw staying is there and has no rejected file itself. So rejections never add up to a series.
 */
function rejectedFiles(shots: FormedShot[]): Map<GroupedFile, GroupedFile> {
  const byHash = new Map<string | undefined, FormedShot>(
    shots.flatMap((shot) => filesOf(shot).map((file) => [file.picture.hash, shot])),
  );
  const rejections = shots.flatMap((shot) =>
    filesOf(shot).flatMap((file) => {
      const other = byHash.get(staysHashOf(file));
      return other && other !== shot ? [{ shot, file, other }] : [];
    }),
  );
  const rejected = new Set(rejections.map(({ shot }) => shot));
  const stayerIn = ({ members }: FormedShot): GroupedFile | undefined =>
    members.find(({ file, suggestion }) => suggestion === 'keep' && isDependable(file))?.file;
  return new Map(
    rejections.flatMap(({ file, other }) => {
      const stayer = rejected.has(other) ? undefined : stayerIn(other);
      return stayer ? [[file, stayer]] : [];
    }),
  );
}
