// The user's decisions about a group, each recorded with the way to undo it.
import { api, type Group, type Member, type Photo, type Suggestion } from '../lib/api.ts';
import { history, type Step } from '../lib/history.svelte.ts';
import { notices } from '../lib/notices.svelte.ts';

export function choose(member: Member, choice: Suggestion): Promise<void> {
  return history.perform(() => chooseAll([member], () => choice));
}

export function keepAll(group: Group): Promise<void> {
  return history.perform(async () => chooseAll(await allMembers(group), () => 'keep'));
}

export function keepOnly(group: Group, { photo: { id } }: Member): Promise<void> {
  return history.perform(async () => {
    const members = (await allMembers(group)).filter(({ photo }) => photo.id === id || !isLocked(photo));
    return chooseAll(members, ({ photo }) => (photo.id === id ? 'keep' : 'remove'));
  });
}

export async function makeKeeper(group: Group, { photo }: Member): Promise<void> {
  const former = group.keeper.photo;
  if (former.id === photo.id) return;
  await history.perform(async () => {
    await api.decisions.makeKeeper(group.id, photo.id);
    return { name: 'the change of keeper', undo: () => api.decisions.makeKeeper(group.id, former.id) };
  });
}

/** Breaks a group up, or with a member only parts that one from the keeper. */
export async function dismiss(group: Group, member?: Member): Promise<void> {
  const photos = member ? { photoIds: [member.photo.id, group.members[0].photo.id] } : { groupId: group.id };
  await history.perform(async () => {
    const dismissal = await api.decisions.dismiss(photos);
    const name = group.kind === 'duplicates' ? '“Not duplicates”' : '“Not similar”';
    return { name, undo: () => api.decisions.undismiss(dismissal) };
  });
  notices.show({ text: 'These photos won’t be grouped again', undoable: true });
}

export function isLocked(photo: Photo): boolean {
  return photo.protected || photo.offline;
}

/** A group can take a new id with its files. Returns the new ids of those of these groups that live on. */
export async function findRenamed(gone: Group[]): Promise<Map<number, number>> {
  const successors = await Promise.all(gone.map(({ members, kind }) => api.groups.idOf(members[0].photo.id, kind)));
  return new Map(gone.map(({ id }, index) => [id, successors[index] ?? id]));
}

async function chooseAll(members: Member[], choiceFor: (member: Member) => Suggestion): Promise<Step> {
  await apply(members, choiceFor);
  const undo = (): Promise<void> => apply(members, ({ chosen, suggestion }) => (chosen ? suggestion : null));
  return { name: members.length === 1 ? 'your last choice' : 'your choice for the group', undo };
}

async function apply(members: Member[], choiceFor: (member: Member) => Suggestion | null): Promise<void> {
  // Removals come last, so that something stays at every moment.
  for (const choice of ['keep', null, 'remove'] as const) {
    const ids = members.filter((member) => choiceFor(member) === choice).map(({ photo }) => photo.id);
    if (ids.length) await api.decisions.choose(ids, choice);
  }
}

async function allMembers({ id, size }: Group): Promise<Member[]> {
  const limit = 500;
  const members: Member[] = [];
  for (let offset = 0; offset < size; offset += limit) {
    members.push(...(await api.groups.members(id, { offset, limit })).items);
  }
  return members;
}
