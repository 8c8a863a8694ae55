// Which part a clean-up is about, as the button that opens its dialog and the dialog itself both say it.
import type { CleanScope, GroupFilter } from './api.ts';
import { count, trail } from './format.ts';
import { library } from './library.svelte.ts';

class Cleaning {
  /** Setting it opens the dialog. */
  scope = $state.raw<CleanScope>();
}

export const cleaning = new Cleaning();

/** "To do" narrows nothing: a group leaves that list just when its marks are ready. */
export function scopeOf(filter: GroupFilter): CleanScope {
  const { kind, folder, relation, kept, name = '' } = filter;
  const status = filter.status === 'reviewed' ? filter.status : undefined;
  const only = relation === 'identical' ? relation : undefined;
  const needsFilter = status || kept || name.trim() || relation !== only || (folder && kind === 'similar');
  return { only, folder, filter: needsFilter ? { ...filter, status } : undefined };
}

export function isPart(scope: CleanScope): boolean {
  return Object.values(scope).some(Boolean);
}

/** "3 identical files in Pictures". */
export function partWords(files: number, { only, folder, filter, from }: CleanScope): string {
  const words = [
    count(files, only ? 'identical file' : 'file'),
    from && `from ${trail(from, library.folderNames)}`,
    folder && `in ${trail(folder, library.folderNames)}`,
    filter && 'within the filter',
  ];
  return words.filter(Boolean).join(' ');
}
