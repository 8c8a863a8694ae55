import { memberWords } from '../../core/model/reasons/index.ts';
import { shotWords } from '../../core/model/reasons/shots.ts';
import type { Group, Member } from '../lib/api.ts';
import { bytes, count, number, sentence } from '../lib/format.ts';

/** What a member stands for, what stays of it if it is a rejected shot, and why it is what it is. */
export function describeMember(member: Member): string {
  const { shot } = member;
  const staying = shot?.rejected ? shot.files.filter(({ marked }) => !marked) : [];
  const noun = staying.every(({ role }) => role === 'edit') ? 'edit' : 'file';
  const stays =
    staying.length > 0 ? ` (${count(staying.length, noun)} ${staying.length === 1 ? 'stays' : 'stay'})` : '';
  return [shot && shotWords(shot) + stays, sentence(memberWords(member))].filter(Boolean).join(' · ');
}

export function describeGroup({ kind, size, marked, gain }: Group): string {
  const members = count(size, kind === 'similar' ? 'shot' : 'file');
  const files = kind === 'similar' ? count(marked, 'file') : number(marked);
  return marked ? `${members} · ${files} marked · ${bytes(gain)} to gain` : members;
}
