// The system's reports of changes below a folder.
import { watch } from 'node:fs';
import { resolve } from 'node:path';

export interface ChangeReport {
  path: string;
  /** An `update` changes no name. */
  type: 'create' | 'update' | 'delete';
}

export interface Listener {
  onReports(reports: ChangeReport[]): void;
  /** Reports were lost, and no more may come. */
  onBroken(): void;
}

export interface Subscription {
  unsubscribe(): Promise<void>;
}

export async function subscribe(folder: string, listener: Listener): Promise<Subscription> {
  if (process.platform === 'win32') return subscribeOnWindows(folder, listener);
  const { default: parcel } = await import('@parcel/watcher');
  return parcel.subscribe(
    folder,
    (error, reports) => {
      if (error) listener.onBroken();
      // Below a drive's root the library doubles the separator.
      else listener.onReports(reports.map(({ path, type }) => ({ path: resolve(path), type })));
    },
    // Without a backend it would first look for Watchman, through a shell, which can hang.
    { backend: process.platform === 'darwin' ? 'fs-events' : 'inotify' },
  );
}

/** There, ending any of the library's subscriptions can crash the process (parcel-bundler/watcher#262). */
function subscribeOnWindows(folder: string, listener: Listener): Subscription {
  const watcher = watch(folder, { recursive: true }, (event, name) => {
    // Without a name, more changed at once than Windows could tell. Node can't tell a new name from a lost one.
    const type = name && event === 'change' ? 'update' : 'create';
    listener.onReports([{ path: resolve(folder, name ?? ''), type }]);
  });
  watcher.on('error', () => listener.onBroken());
  return { unsubscribe: async () => watcher.close() };
}
