import type { Extra, Format, Pixels, Size } from '../model/picture.ts';
import type { ColourSpace } from './colour.ts';
import type { Planes } from './planes.ts';
import type { Block } from './tags/tag.ts';

/** A preview may come from a thumbnail in the file, or from a rougher reduction. */
export type Purpose = 'preview' | 'faithful';

/** The values that a file stores, or those converted to sRGB. */
export type Colours = 'stored' | 'srgb';

/** Pixels, and what only decoding can tell. */
export interface Rendering {
  pixels: Pixels;
  damaged?: boolean;
  /** The alpha channel hides nothing. */
  opaque?: boolean;
}

/** A file whose headers have been read. Its sizes and pixels are as stored, before `orientation` is applied. */
export interface OpenedPicture extends Size {
  format: Format;
  /** Left out where the EXIF tag decides. */
  orientation?: number;
  /** The size of what `render` shows, where that is not the full picture. */
  shown?: Size;
  bitDepth: number;
  frames: number;
  extras: Extra[];
  lossless: boolean;
  cutOff?: boolean;
  quantisation?: number[];
  /** All that the file holds beside its pictures. */
  blocks: Block[];
  /** The whole frame on exactly `size`, in sRGB. */
  render(size: Size, purpose: Purpose): Promise<Rendering>;
  /** Left out for sRGB. */
  space?: ColourSpace;
  /** Every pixel. Left out, or undefined, where `render` at the full size gives as much. */
  planes?(colours: Colours): Promise<Planes | undefined>;
  /** All of the file that its pixels are decoded from, and none of its tags. */
  coded?(): Buffer[];
  /** Of its values as they are stored. */
  digest?(): Promise<string>;
}
