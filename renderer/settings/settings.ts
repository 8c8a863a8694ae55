import { api, type Settings } from '../lib/api.ts';
import { count } from '../lib/format.ts';
import { library } from '../lib/library.svelte.ts';
import { notices } from '../lib/notices.svelte.ts';

export async function update(changes: Partial<Settings>): Promise<void> {
  await api.settings.update(changes).finally(() => library.refresh());
}

export async function protect(path: string, isProtected: boolean): Promise<void> {
  await api.folders.protect(path, isProtected).finally(() => library.refresh());
}

export async function addToSetting(list: 'exclusions' | 'preferredFolders', entry: string): Promise<void> {
  await update({ [list]: [...new Set([...(await api.settings.get())[list], entry])] });
}

/** Says what it did, since a slip of the keys would otherwise look like success. */
export async function exclude(entry: string): Promise<void> {
  const before = await api.desktop.overview();
  await addToSetting('exclusions', entry);
  const { counts } = await api.desktop.overview();
  const [photos, skipped] = [before.counts.photos - counts.photos, before.counts.skipped - counts.skipped];
  // A running scan changes the counts as well.
  const isCounted = before.progress.phase === 'idle';
  if (isCounted && photos + skipped === 0) {
    notices.show({
      text: `No photo in the library matches “${entry}”. It is listed, for those to come.`,
      failed: true,
    });
  } else {
    const effect = isCounted && photos > 0 ? ` ${count(photos, 'photo')} left the library.` : '';
    notices.show({ text: `Excluded “${entry}”.${effect} No file was touched.` });
  }
}
