import { listed } from '../../core/model/reasons/catalogue.ts';
import { api, type CleanOptions, type Cleanup, type Emptied, type Plan } from '../lib/api.ts';
import { bytes, count, number } from '../lib/format.ts';
import { history, reportRefused } from '../lib/history.svelte.ts';
import { library } from '../lib/library.svelte.ts';
import { notices } from '../lib/notices.svelte.ts';

const FATES = [
  ['restored', 'Restored'],
  ['emptied', 'Emptied'],
  ['lost', 'Deleted outside Twinlens'],
] as const;

export function restorableTotal(cleanups: Cleanup[], of: 'photos' | 'bytes'): number {
  return cleanups.reduce((sum, cleanup) => sum + (cleanup.state === 'restorable' ? cleanup[of] : 0), 0);
}

/** Removes the files that the user was shown, and none that has been marked since. */
export function clean({ files }: Plan, options: CleanOptions): Promise<void> {
  return history.perform(async () => {
    const photoIds = files.map(({ photoId }) => photoId);
    const { cleanupId, removed, refused, linked, removedFolders, merged } = await api.removal.clean({
      ...options,
      photoIds,
    });
    reportRefused(refused, 'did not move');
    if (cleanupId === null) return;
    const done = [
      `Moved ${count(removed.length, 'file')} to Recently Removed`,
      ...(merged?.length ? [`merged the tags of ${number(merged.length)}`] : []),
      ...(linked?.length ? [`left ${count(linked.length, 'link')}`] : []),
      ...(removedFolders?.length ? [`removed ${count(removedFolders.length, 'empty folder')}`] : []),
    ];
    notices.show({ text: listed(done), undoable: true });
  });
}

/** What has become of a clean-up's photos: "3 restored", "2 emptied". A single fate needs no number. */
export function fatesOf(cleanup: Cleanup): string[] {
  const fates = FATES.filter(([fate]) => cleanup[fate] > 0);
  const isOnlyFate = fates.length === 1 && cleanup.state !== 'restorable';
  return fates.map(([fate, words]) =>
    isOnlyFate ? words : `${number(cleanup[fate])} ${words[0].toLowerCase()}${words.slice(1)}`,
  );
}

export async function empty(cleanups: Cleanup[]): Promise<void> {
  const files = count(restorableTotal(cleanups, 'photos'), 'file');
  const agreed = await notices.ask({
    title: `Send ${files} to the trash?`,
    text: `Twinlens can then no longer restore them. Emptying the system’s trash frees ${bytes(restorableTotal(cleanups, 'bytes'))}.`,
    action: `Send ${files} to the trash`,
  });
  if (!agreed) return;

  const emptyAll = (permanently: boolean): Promise<Emptied> =>
    api.removal.empty({ cleanupId: cleanups.length === 1 ? cleanups[0].id : undefined, permanently });
  const { emptied, refused, lost, withoutTrash } = await emptyAll(false);
  await library.refresh();
  const isDeleting = withoutTrash.length > 0 && (await askToDelete(withoutTrash));
  const deleted = isDeleting ? await emptyAll(true).finally(() => library.refresh()) : undefined;

  const done = [
    emptied.length && `Sent ${count(emptied.length, 'file')} to the trash`,
    deleted?.emptied.length && `Deleted ${count(deleted.emptied.length, 'file')}`,
    lost.length && `${count(lost.length, 'file')} had already been deleted or moved outside Twinlens`,
  ].filter(Boolean);
  if (done.length) notices.show({ text: done.join('. ') });
  reportRefused((deleted ?? { refused }).refused, 'stayed in Recently Removed');
}

function askToDelete(paths: string[]): Promise<boolean> {
  return notices.ask({
    title: `Delete ${count(paths.length, 'file')} for good?`,
    text: 'Their drive has no trash. Deleting them can’t be undone. If you cancel, they stay in Recently Removed.',
    files: paths.map((path) => ({ path, reason: 'Its drive has no trash' })),
    action: `Delete ${count(paths.length, 'file')} for good`,
  });
}
