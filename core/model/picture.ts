import type { TagDigests } from './tags.ts';

export interface Size {
  width: number;
  height: number;
}

export interface Rectangle extends Size {
  x: number;
  y: number;
}

/** An upright picture in 8-bit sRGB: three bytes a pixel, rows unpadded, transparency laid over white. */
export interface Pixels extends Size {
  data: Uint8Array;
}

export const FORMAT_NAMES = {
  jpeg: 'JPEG',
  png: 'PNG',
  webp: 'WebP',
  gif: 'GIF',
  tiff: 'TIFF',
  avif: 'AVIF',
  jxl: 'JPEG XL',
  heic: 'HEIC',
  bmp: 'BMP',
  psd: 'PSD',
  raw: 'RAW',
  video: 'Video',
};

export type Format = keyof typeof FORMAT_NAMES;

/** What the file says about the photo. A field is absent unless it holds something real. */
export interface Metadata {
  /** The camera's clock, without a zone: `2024-05-17T14:03:09`, or `2024-05-17T14:03:09.250` with sub-seconds. */
  takenAt?: string;
  /** In place of `takenAt`, where no time is known: `1974-05-17`, `1974-05` or `1974`. */
  takenOn?: string;
  camera?: string;
  lens?: string;
  /** For example `1/250 s, f/2.8, ISO 200, 50 mm`. */
  exposure?: string;
  place?: { latitude: number; longitude: number };
  rating?: number;
  caption?: string;
  keywords?: string[];
  creator?: string;
  software?: string;
}

/** What a file can hold beside its picture. */
export type Extra = 'alpha' | 'video' | 'depth-map' | 'gain-map';

/** What ranks the shots of one scene. Each is measured mostly near the middle, where the subject is taken to be. */
export interface ShotQuality {
  sharpness: number;
  /** From 0 to 255. */
  brightness: number;
  /** The share that is white. */
  blown: number;
}

/** Everything about a file's content but its pixels. The size is the upright, full one. */
export interface Facts extends Size {
  format: Format;
  bytes: number;
  bitDepth: number;
  /** Frames of an animation, or pages. */
  frames: number;
  /** A video's length, where its header gives it. One whose size is unknown is 0 pixels wide and high. */
  seconds?: number;
  extras: Extra[];
  lossless: boolean;
  /** Cut off or corrupt, though it still shows a picture. */
  damaged: boolean;
  /** As a camera wrote it: a RAW file, or one with the camera's own notes and no sign of an editor. */
  fromCamera: boolean;
  /** An editor's name, or XMP's history or develop settings, says that an editor wrote this file. */
  edited?: true;
  /** The pixel size that EXIF records, as it stands there: its sides may be the other way round. */
  statedSize?: Size;
  /** The EXIF orientation, 1 to 8, that was applied to make it upright. */
  orientation: number;
  /** Names its colour space, unless that is sRGB. */
  colourSpace?: string;
  /** A JPEG's 64 luminance quantisation steps, row by row. */
  quantisation?: number[];
  metadata: Metadata;
  /** Every tag that counts, and all other data beside the pictures. A video has none. */
  tags?: TagDigests;
  /** Absent for a video, and until a scan has measured it. */
  quality?: ShotQuality;
  /** What an older rule made, so that the file waits to be read again. A description includes the facts. */
  outdated?: 'facts' | 'description';
}
