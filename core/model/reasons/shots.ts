import type { Shot } from '../groups.ts';
import { FORMAT_NAMES } from '../picture.ts';

/** What a shot is within its series. */
export const SHOT_REASONS = {
  sharpest: 'the sharpest shot',
  'sharpest-remaining': 'the sharpest whole shot that stays',
  'another-shot': 'another shot of the scene',
  'blown-out': 'its highlights are blown out',
  'too-dark': 'it is much darker than the others',
  'rejected-shot': 'you rejected this shot',
  'part-of-shot': 'a file of another shot',
};

/** What a shot stands for, such as "RAW + JPEG, 2 copies". Empty for a single file. */
export function shotWords({ files }: Shot): string {
  const { original = [], copy = [], edit = [] } = Object.groupBy(files, ({ role }) => role);
  if (files.length === 1) return '';
  return [
    original.map(({ format }) => FORMAT_NAMES[format]).join(' + '),
    copy.length > 0 && `${copy.length} ${copy.length === 1 ? 'copy' : 'copies'}`,
    edit.length > 0 && `${edit.length} ${edit.length === 1 ? 'edit' : 'edits'}`,
  ]
    .filter(Boolean)
    .join(', ');
}
