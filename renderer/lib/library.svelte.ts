import { healingWords } from '../../core/model/reasons/healing.ts';
import { api, bridge, type Overview, type Progress } from './api.ts';
import { folderNames } from './format.ts';
import { notices } from './notices.svelte.ts';

/** The least time between two refreshes, while a scan keeps changing the library. */
const REFRESH_PAUSE_MS = 500;

/** The window's view of the library as a whole. */
class LibraryState {
  overview = $state.raw<Overview>();
  progress = $state.raw<Progress>({ phase: 'idle', done: 0, total: 0, paused: false });
  /** Why the library could not be opened. */
  failure = $state<string>();
  /** Grows with every change. Whatever reads it loads its data again. */
  version = $state(0);
  scanning = $derived(this.progress.phase !== 'idle');
  /** What the window calls each added folder, by its path. No two are called the same. */
  folderNames = $derived(folderNames(this.overview?.folders.map(({ path }) => path) ?? []));

  #stale = false;
  #refreshing = false;

  follow(): void {
    bridge.onEvent((event) => {
      if (event.type === 'progress') this.progress = event.progress;
      if (event.type === 'changed' || event.type === 'scanned') void this.#refreshSoon();
    });
    this.refresh().catch((error: Error) => (this.failure = error.message));
  }

  async refresh(): Promise<void> {
    this.version++;
    const overview = await api.desktop.overview();
    if (overview.healing && !this.overview?.healing) {
      void notices.ask({ title: 'Twinlens has repaired its library', text: healingWords(overview.healing) });
    }
    this.overview = overview;
    this.progress = this.overview.progress;
  }

  async #refreshSoon(): Promise<void> {
    this.#stale = true;
    if (this.#refreshing) return;
    this.#refreshing = true;
    try {
      while (this.#stale) {
        this.#stale = false;
        await this.refresh();
        await new Promise((resolve) => setTimeout(resolve, REFRESH_PAUSE_MS));
      }
    } finally {
      this.#refreshing = false;
    }
  }
}

export const library = new LibraryState();
