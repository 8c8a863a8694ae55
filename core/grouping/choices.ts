// Which of the user's decisions still hold.
import type { GroupKind } from '../model/index.ts';
import { isDependable } from './pictures.ts';
import type { FormedMember, GroupedFile } from './types.ts';

/** The hash of the picture that the user saw staying for a file that they marked, if that file can go at all. */
export function staysHashOf({ choices, offline, catalogue, protected: isProtected }: GroupedFile): string | undefined {
  return (!offline && !isProtected && !catalogue && choices.remove?.detail) || undefined;
}

/**
 * The files whose `remove` choice holds. It holds only while the picture that the user saw staying is still there,
 * in a file that isn't chosen for removal itself. So choices never add up to a whole group.
 */
export function chosenForRemoval(files: GroupedFile[]): Set<GroupedFile> {
  const staying = new Set<string | undefined>(
    files.filter((file) => isDependable(file) && !file.choices.remove).map((file) => file.picture.hash),
  );
  return new Set(files.filter((file) => staying.has(staysHashOf(file))));
}

/** A file that the user marked, and that stays all the same, says why. */
export function withLapse(member: FormedMember): FormedMember {
  const { choices, catalogue } = member.file;
  if (choices.remove && catalogue) return { ...member, kept: { code: 'catalogued', catalogue } };
  if (choices.lapsed) return { ...member, kept: { code: 'changed-since-marked' } };
  return staysHashOf(member.file) ? { ...member, kept: { code: 'stayer-changed' } } : member;
}

/** Whether the user has seen every member as it is now. A group that has only lost files stays reviewed. */
export function isReviewed(kind: GroupKind, members: FormedMember[]): boolean {
  return members.every(
    ({ file, relation, suggestion }) => file.choices[`seen-${kind}`]?.detail === `${relation} ${suggestion}`,
  );
}
