import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { UserError } from './basics/errors.ts';
import { canonical } from './disk/paths.ts';
import type { Settings } from './model/index.ts';

const distinct = <Item>(items: Item[]): Item[] => [...new Set(items)];
const text = z.string().min(1, 'it cannot be empty').max(4096);
const exclusion = text
  .refine((pattern) => isAbsolute(pattern) || /[^/\\]/.test(pattern), 'it names nothing')
  .transform((pattern) => (isAbsolute(pattern) ? canonical(pattern) : pattern));

const CHANGES = z
  .strictObject({
    keeperRules: z.array(z.enum(['quality', 'oldest', 'newest', 'folder'])).transform(distinct),
    preferredFolders: z.array(text.transform(canonical)).transform(distinct),
    markAcrossDrives: z.boolean(),
    similarShots: z.enum(['bursts', 'retakes', 'scene']),
    exclusions: z.array(exclusion).transform(distinct),
    processorShare: z.number().gt(0).lte(1),
  })
  .partial();

/** The changes as they are stored, with folders spelt as the scanner spells them. */
export function checkedSettings(changes: Partial<Settings>, current: Settings): Partial<Settings> {
  const { data, error } = CHANGES.safeParse(changes);
  if (error)
    throw new UserError(`Cannot change ${String(error.issues[0].path[0] ?? 'that')}: ${error.issues[0].message}.`);
  for (const added of data.exclusions?.filter((entry) => !current.exclusions.includes(entry)) ?? []) {
    const flaw = flawOf(added);
    if (flaw) throw new UserError(`“${added}” could never match: ${flaw}.`);
  }
  return Object.fromEntries(Object.entries(data).filter(([, value]) => value !== undefined));
}

function flawOf(exclusion: string): string | undefined {
  if (isAbsolute(exclusion)) {
    const isPattern = /[*?]/.test(exclusion) && !existsSync(exclusion);
    return isPattern ? 'a full path is taken as it stands, so give only the part below your folder' : undefined;
  }
  const isRelativePath = /^~[/\\]|(^|[/\\])\.\.?([/\\]|$)/.test(exclusion);
  return isRelativePath ? 'give a name, a pattern, or the full path of a folder' : undefined;
}
