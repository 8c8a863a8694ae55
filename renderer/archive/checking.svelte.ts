// The check and the import that the window has started. They go on while the user looks at other views.
import pLimit from 'p-limit';
import { api, type ArchiveProgress, type Imported, type Status } from '../lib/api.ts';
import { count } from '../lib/format.ts';
import { reportRefused } from '../lib/history.svelte.ts';
import { library } from '../lib/library.svelte.ts';
import { navigation } from '../lib/navigation.svelte.ts';
import { notices } from '../lib/notices.svelte.ts';

const POLL_MS = 200;

export const STATUS_WORDS: Record<Status, { label: string; meaning: string }> = {
  unreadable: { label: 'Unreadable', meaning: 'These could not be read, so nothing is known of them.' },
  new: { label: 'New', meaning: 'Your archive has nothing of these.' },
  better: { label: 'Better', meaning: 'Your archive has the picture, but these files have, or may have, more.' },
  version: { label: 'Other version', meaning: 'Your archive has another edit of each of these photos.' },
  covered: { label: 'Covered', meaning: 'Your archive has a file that holds all that these do.' },
  identical: { label: 'Identical', meaning: 'Your archive has the same bytes, which were read again for this check.' },
};

class Checking {
  /** Set while a check or an import runs. */
  work = $state.raw<{ folder: string; progress: ArchiveProgress }>();
  /** The library does one of these at a time. */
  readonly #inTurn = pLimit(1);

  async choose(): Promise<void> {
    const folder = this.work ? null : await api.desktop.pickFolder('Check a folder');
    if (folder) await this.check(folder);
  }

  async check(folder: string): Promise<void> {
    navigation.view = 'check';
    if (!this.work) await this.#showing(folder, () => api.desktop.checkFolder(folder));
  }

  plan(into: string, byDate: boolean): Promise<Imported> {
    return this.#inTurn(() => api.desktop.planImport(into, byDate));
  }

  /** Checks the folder again afterwards, since only a check can say that it is safe to erase. */
  copyIn(folder: string, into: string, byDate: boolean): Promise<void> {
    return this.#showing(folder, async () => {
      const { copied, refused, stopped } = await api.desktop.importChecked(into, byDate);
      await library.refresh();
      const text = `Copied ${count(copied.length, 'file')}`;
      if (stopped === 'disk-full') notices.show({ text: `${text}, and then the disk was full`, failed: true });
      else notices.show({ text: stopped ? `${text} before you cancelled` : text, undoable: copied.length > 0 });
      reportRefused(
        refused.filter(({ code }) => code !== stopped),
        'could not be copied',
      );
      if (!stopped) await api.desktop.checkFolder(folder);
    });
  }

  async #showing(folder: string, work: () => Promise<unknown>): Promise<void> {
    this.work = { folder, progress: { phase: 'listing', done: 0, total: 0 } };
    const poll = setInterval(async () => {
      const progress = await api.archive.progress();
      if (this.work && progress.phase !== 'idle') this.work = { folder, progress };
    }, POLL_MS);
    try {
      await this.#inTurn(work);
    } finally {
      clearInterval(poll);
      await library.refresh().finally(() => (this.work = undefined));
    }
  }
}

export const checking = new Checking();
