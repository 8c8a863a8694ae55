import type { Facts, Rectangle, Size } from './picture.ts';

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
  reason: string;
}

export interface Photos {
  /** Newest first. */
  page(range: Range): Page<Photo>;
  /** The months that have photos, as `2024-05`, newest first. */
  months(): { month: string; count: number }[];
  get(id: number): Photo | undefined;
  skipped(range?: Range): Page<SkippedFile>;
  /** The stored JPEG, 320 pixels long. */
  thumbnail(contentId: number): Uint8Array | undefined;
  /** An upright sRGB JPEG read from the file, in any format, at most `longSide` pixels long. */
  render(contentId: number, longSide: number): Promise<Uint8Array>;
  /** The same for a picture that is not in the library, with its full size. */
  preview(bytes: Uint8Array, longSide: number): Promise<{ jpeg: Uint8Array; size: Size }>;
}

export interface Query {
  image: { path: string } | { photoId: number } | { bytes: Uint8Array };
  /** A part of the upright picture, in its pixels. */
  region?: Rectangle;
  top: number;
}

export interface Match {
  photo: Photo;
  /** From 0 to 1. */
  score: number;
  /** The same capture as the query, not a look-alike. */
  samePhoto: boolean;
}

export interface Search {
  /** Best first. */
  similar(query: Query): Promise<Match[]>;
}
