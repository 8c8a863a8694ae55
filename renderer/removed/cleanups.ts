import { api, type Cleanup, type Emptied, type Plan } from '../lib/api.ts';
import { bytes, count } from '../lib/format.ts';
import { history, reportRefused } from '../lib/history.svelte.ts';
import { library } from '../lib/library.svelte.ts';
import { notices } from '../lib/notices.svelte.ts';

export function restorableTotal(cleanups: Cleanup[], of: 'photos' | 'bytes'): number {
  return cleanups.reduce((sum, cleanup) => sum + (cleanup.state === 'restorable' ? cleanup[of] : 0), 0);
}

/** Removes the files that the user was shown, and none that has been marked since. */
export function clean({ files }: Plan): Promise<void> {
  return history.perform(async () => {
    const { cleanupId, removed, refused } = await api.removal.clean({ photoIds: files.map(({ photoId }) => photoId) });
    reportRefused(refused, 'stayed in place');
    if (cleanupId === null) return;
    notices.show({ text: `Moved ${count(removed.length, 'file')} to Recently Removed`, undoable: true });
  });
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
  const { emptied, refused, withoutTrash } = await emptyAll(false);
  await library.refresh();
  if (emptied.length) notices.show({ text: `Sent ${count(emptied.length, 'file')} to the trash` });

  if (withoutTrash.length && (await askToDelete(withoutTrash))) {
    const deleted = await emptyAll(true);
    await library.refresh();
    notices.show({ text: `Deleted ${count(deleted.emptied.length, 'file')}` });
    reportRefused(deleted.refused, 'stayed in Recently Removed');
  } else reportRefused(refused, 'stayed in Recently Removed');
}

function askToDelete(paths: string[]): Promise<boolean> {
  return notices.ask({
    title: `Delete ${count(paths.length, 'file')} for good?`,
    text: 'Their drive has no trash. Deleting them can’t be undone. If you cancel, they stay in Recently Removed.',
    files: paths.map((path) => ({ path, reason: 'Its drive has no trash' })),
    action: `Delete ${count(paths.length, 'file')} for good`,
  });
}
