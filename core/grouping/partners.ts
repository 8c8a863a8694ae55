// A RAW file and the JPEG that the camera wrote with it are partners. They go together, for another such pair, or stay.
import type { FormedMember, GroupedFile } from './types.ts';

/** Marks the files by calling `mark`, as often as it takes to settle which of them `staysWithPartner`. */
export function markInPairs(files: GroupedFile[], mark: () => FormedMember[][]): FormedMember[][] {
  const raws = files.filter(({ partners, besideRaw }) => partners?.length && !besideRaw);
  const jpegs = files.filter(({ besideRaw }) => besideRaw);
  // The RAW files choose first, and each JPEG follows its own.
  for (const file of jpegs) file.staysWithPartner = true;
  let captures = mark();
  let marked = markedByPath(captures);
  const followers = jpegs.filter(({ partners }) => partners?.every((path) => marked.has(path)));
  for (const file of followers) file.staysWithPartner = false;

  for (let isSettled = followers.length === 0; ; isSettled = false) {
    if (!isSettled) marked = markedByPath((captures = mark()));
    const split = [...raws, ...followers].filter((file) => leavesPartner(file, marked));
    if (split.length === 0) return captures;
    for (const file of split) file.staysWithPartner = true;
  }
}

function markedByPath(captures: FormedMember[][]): Map<string, FormedMember> {
  const marked = captures.flat().filter(({ suggestion }) => suggestion === 'remove');
  return new Map(marked.map((member) => [member.file.path, member]));
}

/** Whether it is marked while a partner stays, or while the files that stay for the two are not partners themselves. */
function leavesPartner(file: GroupedFile, marked: Map<string, FormedMember>): boolean {
  const member = marked.get(file.path);
  if (!member || member.chosen) return false;
  return (file.partners ?? []).some((path) => {
    const partner = marked.get(path);
    return !partner?.chosen && !(partner?.of && member.of?.partners?.includes(partner.of.path));
  });
}
