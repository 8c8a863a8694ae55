// What `clean` says about merging tags.
import type { Plan } from '../core/library.ts';
import { conflictValueWords, type Merged } from '../core/model/merge.ts';
import { lossWords } from '../core/model/reasons/losses.ts';
import { counted } from './command.ts';

export function mergeLines(merged: Merged[] = [], verb: string): string[] {
  return merged.map(
    ({ from, to, fields }) => `${verb} ${lossWords(fields.map((code) => ({ code })))} of ${from} into ${to}`,
  );
}

export function mergeAdvice({ conflicts, mergeable }: Plan): string[] {
  if (!conflicts)
    return mergeable ? [`With --merge, ${counted(mergeable, 'more file')} could go, and keep their tags.`] : [];
  const lines = conflicts.flatMap(({ path, field, kind, keeperValue, copyValues }) => [
    `Conflict over ${field} of ${path}`,
    ...(keeperValue === undefined ? [] : [`  keeper ${conflictValueWords(kind, keeperValue)}`]),
    ...copyValues.map((value) => `  copy   ${conflictValueWords(kind, value)}`),
  ]);
  return lines.length > 0
    ? [...lines, 'Settle them in the app, or all at once with --prefer keeper or --prefer copy.']
    : [];
}
