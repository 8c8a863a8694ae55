// The user's decisions. The library records each as one step, which Undo takes back.
import { api, type DecisionStep, type Group, type GroupChoice, type Member, type Photo } from '../lib/api.ts';
import { count, folderOf } from '../lib/format.ts';
import { history } from '../lib/history.svelte.ts';
import { navigation } from '../lib/navigation.svelte.ts';
import { notices } from '../lib/notices.svelte.ts';
import { reviews, type Review } from './review.svelte.ts';

/** More take long enough for the user to wonder. */
const MANY_GROUPS = 500;

const DONE: Record<GroupChoice['action'], string> = {
  accept: 'Accepted the suggestions for',
  'keep-all': 'Kept everything in',
  'keep-sharpest': 'Kept the sharpest shot of',
  'prefer-folder': 'Preferred that folder in',
  'start-over': 'Started over with',
};

/** Among similar shots, it keeps or rejects the member's whole shot. */
export function choose({ photo, shot }: Member, choice: 'keep' | 'remove'): Promise<void> {
  return history.perform(() =>
    shot
      ? api.decisions.chooseShots([photo.id], choice === 'keep' ? 'keep' : 'reject')
      : api.decisions.choose([photo.id], choice),
  );
}

export function rejectWithEdits(member: Member): Promise<void> {
  if (!member.shot) return choose(member, 'remove');
  return history.perform(() => api.decisions.chooseShots([member.photo.id], 'reject-with-edits'));
}

export async function makeKeeper(group: Group, { photo }: Member): Promise<void> {
  if (group.keeper.photo.id !== photo.id) await history.perform(() => api.decisions.makeKeeper(group.id, photo.id));
}

export function keepOnly(review: Review, group: Group, { photo }: Member): Promise<void> {
  return finish(review, [group.id], async () => {
    await api.decisions.keepOnly(group.id, photo.id);
    return `Kept one ${group.kind === 'similar' ? 'shot' : 'file'} of ${group.size}`;
  });
}

export function decideGroups(review: Review, ids: number[], choice: GroupChoice): Promise<void> {
  return finish(review, ids, async () => {
    if (ids.length > MANY_GROUPS) notices.show({ text: `Deciding ${count(ids.length, 'group')}…` });
    const decided = await api.decisions.review(ids, choice);
    const rest = decided < ids.length ? `. It doesn’t apply to ${count(ids.length - decided, 'other')}` : '';
    return `${DONE[choice.action]} ${count(decided, 'group')}${rest}`;
  });
}

export async function preferFolder(review: Review, ids: number[]): Promise<void> {
  const near = review.member && folderOf(review.member.photo.path);
  const folder = await api.desktop.pickFolder('Keep the files in this folder', near);
  if (folder) await decideGroups(review, ids, { action: 'prefer-folder', folder });
}

export function dismiss(review: Review, group: Group): Promise<void> {
  return finish(review, [group.id], async () => {
    await api.decisions.dismiss({ groupId: group.id });
    return 'These photos won’t be grouped again';
  });
}

export function takeOut(group: Group, { photo }: Member): Promise<void> {
  return history.perform(async () => {
    await api.decisions.takeOut(group.id, photo.id);
    notices.show({ text: 'It won’t be grouped with these photos again', undoable: true });
  });
}

export function isLocked(photo: Photo): boolean {
  return photo.protected || photo.offline;
}

export function isRejected({ shot, suggestion }: Member): boolean {
  return shot ? shot.rejected : suggestion === 'remove';
}

/** Decides whole groups. The selection moves on at once, so that the next key is for the next group. */
async function finish(review: Review, ids: number[], decide: () => Promise<string>): Promise<void> {
  const { row, member, group } = review;
  const movesOn = ids.length === 1 && ids[0] === group?.id && row + 1 < (review.ids?.length ?? 0);
  if (movesOn) review.goTo(row + 1);
  try {
    await history.perform(async () => notices.show({ text: await decide(), undoable: true }));
  } catch (error) {
    if (movesOn && member) await review.reveal(group.id, member.photo.id);
    throw error;
  }
  if (ids.every((id) => review.ticks.has(id))) review.ticks.set([]);
}

/** Shows the photo that an undone step was about, if it is in a group. */
export async function showUndone({ photoId, kind }: DecisionStep): Promise<void> {
  const groupId = await api.groups.idOf(photoId, kind);
  if (groupId === undefined) return;
  navigation.view = kind;
  await reviews[kind].reveal(groupId, photoId);
}
