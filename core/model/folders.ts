export interface Folder {
  path: string;
  photos: number;
  offline: boolean;
  protected: boolean;
}

export interface Folders {
  list(): Folder[];
  /** The next scan reads them. */
  add(paths: string[]): void;
  /** Forgets a folder and its photos. No file is touched. */
  remove(path: string): Promise<void>;
  /** Any folder can be protected, also one inside an added folder. */
  protect(path: string, isProtected: boolean): Promise<void>;
  protectedPaths(): string[];
  /** Whether it is an added folder, lies inside one or holds one. */
  overlaps(path: string): boolean;
}

export interface ScanSummary {
  photos: number;
  videos: number;
  described: number;
  skipped: number;
  offline: number;
}

export interface Progress {
  phase: 'idle' | 'listing' | 'reading' | 'comparing';
  done: number;
  total: number;
  paused: boolean;
}

export interface Scanner {
  /** Brings one added folder, or all, up to date, and groups. */
  scan(folder?: string): Promise<ScanSummary>;
  /** Resolves after a first scan, and keeps the library up to date until it is closed. */
  watch(): Promise<void>;
  pause(): void;
  resume(): void;
  progress(): Progress;
}
