// The user's decisions about a group, each recorded with the way to undo it.
import { api, type Group, type Member, type Suggestion } from '../lib/api.ts';
import { history } from '../lib/history.svelte.ts';
import { notices } from '../lib/notices.svelte.ts';

export async function choose(member: Member, choice: Suggestion): Promise<void> {
  if (member.suggestion !== choice || !member.chosen) await chooseAll([member], () => choice);
}

export async function keepAll(group: Group): Promise<void> {
  await chooseAll(await allMembers(group), () => 'keep');
}

export async function keepOnly(group: Group, { photo }: Member): Promise<void> {
  const members = (await allMembers(group)).filter((member) => !member.photo.protected || member.photo.id === photo.id);
  await chooseAll(members, (member) => (member.photo.id === photo.id ? 'keep' : 'remove'));
}

export async function makeKeeper(group: Group, { photo }: Member): Promise<void> {
  const former = group.members[0].photo;
  if (former.id === photo.id) return;
  await api.decisions.makeKeeper(group.id, photo.id);
  await history.record({
    name: 'the change of keeper',
    undo: () => api.decisions.makeKeeper(group.id, former.id),
  });
}

export async function dismiss(group: Group): Promise<void> {
  const dismissal = await api.decisions.dismiss({ groupId: group.id });
  const name = group.kind === 'duplicates' ? '“Not duplicates”' : '“Not similar”';
  await history.record({ name, undo: () => api.decisions.undismiss(dismissal) });
  notices.show({ text: 'These photos won’t be grouped again', undoable: true });
}

/** A group can take a new id with its files. Returns the new ids of those of these groups that live on. */
export async function findRenamed(gone: Group[]): Promise<Map<number, number>> {
  const successors = await Promise.all(gone.map(({ members, kind }) => api.groups.idOf(members[0].photo.id, kind)));
  return new Map(gone.map(({ id }, index) => [id, successors[index] ?? id]));
}

async function chooseAll(members: Member[], choiceFor: (member: Member) => Suggestion): Promise<void> {
  await apply(members, choiceFor);
  const undo = (): Promise<void> => apply(members, ({ chosen, suggestion }) => (chosen ? suggestion : null));
  await history.record({ name: members.length === 1 ? 'your last choice' : 'your choice for the group', undo });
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
