import type { Facts, Format, Rectangle, Size } from './picture.ts';
import type { SkipReason } from './reasons/skips.ts';
import type { Transform } from './transform.ts';
import type { Side } from './verdict.ts';

export interface Range {
  offset: number;
  limit: number;
}

export interface Page<Item> {
  total: number;
  items: Item[];
}

/** One file. It keeps its id when it is moved or renamed. */
export interface Photo {
  id: number;
  /** Names its pictures: identical files share it, and it changes when the file does. */
  contentId: number;
  path: string;
  /** The capture time, or else the file's, as local ISO 8601. */
  date: string;
  modifiedAt: number;
  offline: boolean;
  protected: boolean;
  facts: Facts;
}

export interface SkippedFile {
  path: string;
  reason: SkipReason;
}

/** A photo has to meet every part that is given. */
export interface PhotoFilter {
  folder?: string;
  /** A part of the file's name, in any case. */
  name?: string;
  camera?: string;
  format?: Format;
  /** Each a year, month or day, such as `2024-05`, and included. */
  from?: string;
  to?: string;
  /** Of the files of one capture that meet the rest, only the best. */
  onePerCapture?: boolean;
}

/** The photos that met a filter at one moment. */
export interface Listing {
  /** Newest first. */
  ids: Int32Array;
  /** How many of them are of each month, such as `2024-05`. */
  months: { month: string; count: number }[];
  /** What the whole library has to filter by. */
  choices: { cameras: string[]; formats: Format[] };
}

/** Some of a video's bytes, and how many it has in all. */
export interface VideoPart {
  bytes: Uint8Array;
  total: number;
}

/** Where two photos differ, on a grid of cells over the frame of one of them. */
export interface DifferenceMap extends Size {
  frame: Side;
  /** 1 where they differ, row by row. */
  cells: Uint8Array;
  /** Each patch of such cells. */
  spots: Rectangle[];
  share: number;
  graded: boolean;
  /** They disagree everywhere by more than compression explains. */
  allOver: boolean;
}

export interface Photos {
  /** Newest first. */
  page(range: Range): Page<Photo>;
  list(filter: PhotoFilter): Listing;
  /** Those that still exist, in the order given. */
  withIds(ids: number[]): Photo[];
  get(id: number): Photo | undefined;
  skipped(range?: Range): Page<SkippedFile>;
  /** The stored JPEG, 320 pixels long. */
  thumbnail(contentId: number): Uint8Array | undefined;
  /** An upright sRGB JPEG read from the file, in any format, at most `longSide` pixels long. */
  render(contentId: number, longSide: number): Promise<Uint8Array>;
  /** From their files. `transform` takes a point of the second to the same spot in the first. */
  differences(
    firstContentId: number,
    secondContentId: number,
    transform: Transform,
    ignoreTone: boolean,
  ): Promise<DifferenceMap>;
  /** From this byte on. Undefined for a content that is no video. */
  videoPart(contentId: number, start: number): Promise<VideoPart | undefined>;
  /** `render`, for a picture that is not in the library, with its full size. */
  preview(bytes: Uint8Array, longSide: number): Promise<{ jpeg: Uint8Array; size: Size }>;
}
