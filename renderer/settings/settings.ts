import { api, type Settings } from '../lib/api.ts';
import { library } from '../lib/library.svelte.ts';

export async function update(changes: Partial<Settings>): Promise<void> {
  await api.settings.update(changes).finally(() => library.refresh());
}

export async function protect(path: string, isProtected: boolean): Promise<void> {
  await api.folders.protect(path, isProtected).finally(() => library.refresh());
}

export async function addToSetting(list: 'exclusions' | 'preferredFolders', entry: string): Promise<void> {
  await update({ [list]: [...new Set([...(await api.settings.get())[list], entry])] });
}
