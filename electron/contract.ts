// What the window may ask of the main process. Types only: both sides import them.
// No call takes the path of a file to read. Photos go by id, and a picture to search for goes as bytes.
import type * as Core from '../core/model/index.ts';
import type { Command, Shortcut } from './commands.ts';

export type * from '../core/model/index.ts';
export type { Command, Shortcut };

export type Theme = 'system' | 'light' | 'dark';

/** What the sidebar and the status bar show. */
export interface Overview {
  folders: Core.Folder[];
  counts: ReturnType<Core.Library['counts']>;
  totals: Core.Totals;
  cleanups: Core.Cleanup[];
  lastDecision?: Core.DecisionStep;
  imports: Core.PastImport[];
  lastCheck: Core.CheckSummary | null;
  progress: Core.Progress;
  /** If the library has been healed since the app started. */
  healing?: Core.Healing;
}

export type MenuEntry = { label: string; enabled?: boolean; checked?: boolean; command?: Command } | 'separator';

export interface SearchQuery extends Core.Query {
  image: { photoId: number } | { bytes: Uint8Array };
}

export interface Desktop {
  overview(): Promise<Overview>;
  shortcuts(): Record<Command, Shortcut>;
  theme(): Theme;
  setTheme(theme: Theme): void;
  /** Asks for folders, adds them and starts a scan. */
  addFolders(): Promise<void>;
  /** Asks for a folder: to name in a setting, to check, or to import into. */
  pickFolder(title: string, startIn?: string): Promise<string | null>;
  /** These take only a folder of the library, or one that the user has picked. */
  checkFolder(folder: string): Promise<Core.CheckSummary | null>;
  planImport(into: string, byDate: boolean): Promise<Core.Imported>;
  importChecked(into: string, byDate: boolean): Promise<Core.Imported>;
  openPhoto(photoId: number): Promise<void>;
  revealPhoto(photoId: number): Promise<void>;
  /** One of `photos.skipped`. */
  revealSkipped(path: string): Promise<void>;
  /** One of the added folders. */
  revealFolder(path: string): Promise<void>;
  revealLog(): void;
  /** Asks where to save, and returns the file's path. */
  exportGroups(format: 'csv' | 'json', filter?: Core.GroupFilter): Promise<string | null>;
  /** Shows a native menu at the pointer, or at a point of the window, and returns the index of the chosen entry. */
  showMenu(entries: MenuEntry[], at?: { x: number; y: number }): Promise<number | null>;
}

/** The window can't name a quarantine, which could be any folder. */
type CleanRequest = Omit<Core.CleanOptions, 'quarantine' | 'photoIds'>;

export interface Services {
  desktop: Desktop;
  folders: Pick<Core.Folders, 'remove' | 'protect' | 'protectedPaths'>;
  scanner: Pick<Core.Scanner, 'scan' | 'pause' | 'resume'>;
  photos: Pick<Core.Photos, 'list' | 'withIds' | 'skipped' | 'preview' | 'differences'>;
  groups: Omit<Core.Groups, 'totals' | 'export'>;
  decisions: Omit<Core.Decisions, 'dismiss' | 'mark' | 'lastStep'> & {
    dismiss(photos: { photoIds: number[] } | { groupId: number }): Promise<number>;
  };
  search: { similar(query: SearchQuery): Promise<Core.Match[]> };
  removal: Pick<Core.Removal, 'count' | 'countMergeable' | 'progress' | 'undo' | 'files' | 'empty'> & {
    plan(options?: CleanRequest): Promise<Core.Plan>;
    clean(options: CleanRequest & { photoIds: number[] }): Promise<Core.Cleaned>;
  };
  archive: Pick<Core.Archive, 'shownFiles' | 'progress' | 'cancel'>;
  overlaps: Core.Overlaps;
  settings: Core.Library['settings'];
}

/** The services as the window sees them: every call is asynchronous. */
export type Api = {
  [Service in keyof Services]: {
    [Method in keyof Services[Service]]: Services[Service][Method] extends (...args: infer Args) => infer Result
      ? (...args: Args) => Promise<Awaited<Result>>
      : never;
  };
};

export type Reply = { value: unknown } | { error: string };

export type AppEvent = Core.LibraryEvent | { type: 'command'; command: Command };

/** `window.twinlens`, which the preload script provides. */
export interface Bridge {
  call(service: string, method: string, args: unknown[]): Promise<Reply>;
  /** Adds dropped folders. Only a `File` that the user handed to the window has a path. */
  addDropped(folders: File[]): Promise<Reply>;
  onEvent(listener: (event: AppEvent) => void): void;
}
