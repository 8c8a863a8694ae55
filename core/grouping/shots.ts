// A shot is a capture with all its files.
import { basename } from 'node:path';
import { withoutExtension } from '../disk/paths.ts';
import type { ShotRole } from '../model/index.ts';
import type { Obstacle } from '../model/reasons/index.ts';
import { filesIn } from './marks.ts';
import type { Capture, FormedMember, GroupedFile } from './types.ts';

export interface FormedShot {
  /** The file that stands for it: its capture's keeper. */
  head: GroupedFile;
  /** Every file, as it would be judged if the shot were not rejected. */
  members: (FormedMember & { role: ShotRole })[];
}

/** These may show something that the shot's own files don't, so they count as its edits. */
const MAY_DIFFER: (Obstacle['code'] | undefined)[] = ['differs', 'unconfirmed', 'needs-scan'];

const isRaw = ({ picture }: GroupedFile): boolean => picture.facts.format === 'raw';
const isOfPair = (file: GroupedFile): boolean => isRaw(file) || file.besideRaw;
const stemOf = ({ path }: GroupedFile): string => withoutExtension(path);

/** A RAW file and the JPEG beside it are one shot, even where the camera's corrections make them two captures. */
export function shotsOf(captures: { capture: Capture; members: FormedMember[] }[]): FormedShot[] {
  const shots: FormedShot[] = [];
  const byStem = new Map<string, FormedShot>();
  const hasRaw = ({ members }: { members: FormedMember[] }): number => Number(members.some(({ file }) => isRaw(file)));
  for (const judged of captures.toSorted((a, b) => hasRaw(b) - hasRaw(a))) {
    const members = withRoles(judged.capture, judged.members);
    const files = members.map(({ file }) => file);
    const partner = files.map((file) => file.besideRaw && byStem.get(stemOf(file))).find(Boolean);
    const shot = partner || { head: files[0], members: [] };
    if (!partner) shots.push(shot);
    shot.members = shot.members.concat(members);
    for (const raw of files.filter(isRaw)) byStem.set(stemOf(raw), shot);
  }
  return shots;
}

function withRoles(capture: Capture, members: FormedMember[]): FormedShot['members'] {
  const files = members.map(({ file }) => file);
  const [head] = files;
  const isOwn = (version: GroupedFile[], place: number): boolean =>
    place === 0 || version.includes(head) || version.some(isOfPair);
  const own = new Set(capture.map(filesIn).filter(isOwn).flat());
  const besideRaw = files.find((file) => file.besideRaw);
  const originals = [head, files.find(isRaw), besideRaw?.picture === head.picture ? head : besideRaw];
  return members.map((member) => {
    const isSure =
      isOfPair(member.file) || member.file.picture === head.picture || !MAY_DIFFER.includes(member.kept?.code);
    const isCopy = own.has(member.file) && isSure;
    return { ...member, role: originals.includes(member.file) ? 'original' : isCopy ? 'copy' : 'edit' };
  });
}

export function filesOf({ members }: FormedShot): GroupedFile[] {
  return members.map(({ file }) => file);
}

/** The capture time in milliseconds, from whichever file still has it. */
export function timeOf({ members }: FormedShot): number | undefined {
  const takenAt = members.map(({ file }) => file.picture.facts.metadata.takenAt).find(Boolean);
  // A date without a time says nothing about a burst.
  return takenAt?.includes('T') ? Date.parse(`${takenAt}Z`) : undefined;
}

/** Made when first needed, since it is slow to make. */
let byName: Intl.Collator | undefined;

/** Cameras number their files, which orders the frames of one second, and shots without a time. */
export function inTimeOrder(shots: FormedShot[]): FormedShot[] {
  const { compare } = (byName ??= new Intl.Collator('en', { numeric: true }));
  return shots
    .map((shot) => ({ shot, time: timeOf(shot) ?? Number.MAX_SAFE_INTEGER, name: basename(shot.head.path) }))
    .sort((a, b) => a.time - b.time || compare(a.name, b.name) || compare(a.shot.head.path, b.shot.head.path))
    .map(({ shot }) => shot);
}
