import type { MainModule } from 'libheif-js/libheif-wasm/libheif.js';
import { createRequire } from 'node:module';
import { readFileSync } from 'node:fs';
import { Unreadable } from '../../basics/unreadable.ts';
import type { Pixels, Size } from '../../model/picture.ts';
import { inSrgb, type ColourSpace } from '../colour.ts';
import { boxOf } from '../containers.ts';
import { heifExtras } from '../extras.ts';
import { isCutOff } from '../failures.ts';
import { checkSize } from '../limits.ts';
import type { Colours, Purpose, Rendering, OpenedPicture } from '../opened-picture.ts';
import { PlaneWriter, type Planes } from '../planes.ts';
import { resize, resizeRows } from '../resize.ts';
import { mayBeAliased } from '../sharpness.ts';
import { heifBlocks, heifPictureParts } from '../tags/heif-blocks.ts';
import { imageOf, pixelsOf, withVips, type Image, type VipsLibrary } from '../vips.ts';
import { backdropFor, codePointsOf, isOpaque } from './general.ts';
import { planesOfImage } from './whole.ts';

/** Constants of libheif's C interface, which alone reaches thumbnails and profiles. */
const [RGB_SPACE, INTERLEAVED_RGB, INTERLEAVED_RGBA, INTERLEAVED_CHANNEL] = [1, 10, 11, 10];
/** A thumbnail serves as a preview when its sides are at least this share of the preview's: 320x240 for 500x375. */
const THUMBNAIL_SHARE = 0.55;
/** A camera's file has at least this many coded pictures. */
const CAMERA_TILES = 6;
/** WebAssembly memory never shrinks, so a decoder that has grown past this is dropped. */
const KEPT_MEMORY = 256e6;

interface Decoded {
  pixels: Pixels;
  profile?: Buffer;
}

let loaded: MainModule | undefined;

function load(): MainModule {
  const require = createRequire(import.meta.url);
  const wasmBinary = readFileSync(require.resolve('libheif-js/libheif-wasm/libheif.wasm'));
  const silent = (): void => undefined;
  return require('libheif-js/libheif-wasm/libheif.js')({ wasmBinary, print: silent, printErr: silent }) as MainModule;
}

/** One open file, which owns all that it allocates. Handles and images are addresses in the decoder's memory. */
class HeifFile {
  readonly heif = (loaded ??= load());
  private readonly releases: (() => void)[] = [];
  readonly context = this.owned(this.heif._heif_context_alloc(), this.heif._heif_context_free);
  private readonly error = this.allocate(12);
  private readonly result = this.allocate(4);

  /** Opens `bytes` for the length of `work`, which gets the main picture's handle. */
  static read<Result>(bytes: Buffer, work: (file: HeifFile, primary: number) => Result): Result {
    const file = new HeifFile();
    const { heif, context } = file;
    try {
      const data = file.allocate(bytes.length);
      heif.HEAPU8.set(bytes, data);
      file.call((error) => heif._heif_context_read_from_memory_without_copy(error, context, data, bytes.length, 0));
      const primary = file.call((error, out) => heif._heif_context_get_primary_image_handle(error, context, out));
      const result = work(file, file.owned(primary, heif._heif_image_handle_release));
      for (const release of file.releases.reverse()) release();
      if (heif.HEAPU8.length > KEPT_MEMORY) loaded = undefined;
      return result;
    } catch (error) {
      loaded = undefined; // it may have stopped anywhere, so its memory is not to be trusted
      throw error;
    }
  }

  private owned(pointer: number, release: (pointer: number) => void): number {
    this.releases.push(() => release(pointer));
    return pointer;
  }

  private allocate(bytes: number): number {
    const pointer = this.heif._malloc(bytes);
    if (!pointer) throw new Unreadable({ code: 'out-of-memory' });
    return this.owned(pointer, this.heif._free);
  }

  /** Calls a function that reports a `heif_error`, and returns what it wrote to `out`. */
  private call(work: (error: number, out: number) => void): number {
    work(this.error, this.result);
    const [code, , message] = this.heif.HEAPU32.subarray(this.error / 4);
    const heap = Buffer.from(this.heif.HEAPU8.buffer);
    if (code) throw new Error(heap.toString('utf8', message, heap.indexOf(0, message)));
    return this.heif.HEAPU32[this.result / 4];
  }

  sizeOf(handle: number): Size {
    const { heif } = this;
    return { width: heif._heif_image_handle_get_width(handle), height: heif._heif_image_handle_get_height(handle) };
  }

  profileOf(handle: number): Buffer | undefined {
    const size = this.heif._heif_image_handle_get_raw_color_profile_size(handle);
    if (!size) return undefined;
    const data = this.allocate(size);
    this.call((error) => this.heif._heif_image_handle_get_raw_color_profile(error, handle, data));
    return Buffer.from(this.heif.HEAPU8.subarray(data, data + size));
  }

  thumbnailsOf(handle: number): number[] {
    const { heif } = this;
    const ids = this.allocate(4 * 8);
    const count = heif._heif_image_handle_get_list_of_thumbnail_IDs(handle, ids, 8);
    return [...heif.HEAPU32.subarray(ids / 4, ids / 4 + count)].map((id: number) => {
      const thumbnail = this.call((error, out) => heif._heif_image_handle_get_thumbnail(error, handle, id, out));
      return this.owned(thumbnail, heif._heif_image_handle_release);
    });
  }

  /** Upright 8-bit rows, valid until the file is closed. */
  decode(handle: number, chroma: number): Size & { data: Uint8Array; stride: number } {
    const { heif } = this;
    const image = this.call((error, out) => heif._heif_decode_image(error, handle, out, RGB_SPACE, chroma, 0));
    this.owned(image, heif._heif_image_release);
    const plane = heif._heif_image_get_plane_readonly(image, INTERLEAVED_CHANNEL, this.result);
    const stride: number = heif.HEAPU32[this.result / 4];
    const width = heif._heif_image_get_width(image, INTERLEAVED_CHANNEL);
    const height = heif._heif_image_get_height(image, INTERLEAVED_CHANNEL);
    return { width, height, stride, data: heif.HEAPU8.subarray(plane, plane + stride * height) };
  }
}

/** A thumbnail of another shape is cropped, padded or turned, and so no picture of the whole frame. */
function canStandIn(thumbnail: Size, picture: Size, wanted: Size): boolean {
  const skew = Math.abs(thumbnail.height - (thumbnail.width * picture.height) / picture.width);
  const enough = thumbnail.width >= THUMBNAIL_SHARE * wanted.width && thumbnail.width < picture.width;
  return enough && skew <= 2 * Math.max(1, picture.height / picture.width);
}

/** Cameras code a picture in many tiles, and filter its thumbnail. libheif does neither. */
function isTiled(bytes: Buffer): boolean {
  return (boxOf(bytes, 'meta')?.toString('latin1').split('hvc1').length ?? 0) > CAMERA_TILES;
}

function fromThumbnail(file: HeifFile, primary: number, size: Size, isTrusted: boolean): Decoded | undefined {
  const handle = file.thumbnailsOf(primary).find((one) => canStandIn(file.sizeOf(one), file.sizeOf(primary), size));
  if (!handle) return undefined;
  const rows = file.decode(handle, INTERLEAVED_RGB);
  const thumbnail = resizeRows(rows, rows.stride, rows);
  if (!isTrusted && mayBeAliased(thumbnail)) return undefined;
  return { pixels: resize(thumbnail, size), profile: file.profileOf(handle) ?? file.profileOf(primary) };
}

function fromPicture(file: HeifFile, primary: number, size: Size): Decoded {
  const rows = file.decode(primary, INTERLEAVED_RGB);
  return { pixels: resizeRows(rows, rows.stride, size), profile: file.profileOf(primary) };
}

/** A thumbnail that can't be decoded, as some of Sony's, says nothing against the picture. */
function tryThumbnail(bytes: Buffer, size: Size): Decoded | undefined {
  try {
    return HeifFile.read(bytes, (file, primary) => fromThumbnail(file, primary, size, isTiled(bytes)));
  } catch {
    return undefined;
  }
}

async function renderOpaque(bytes: Buffer, size: Size, purpose: Purpose): Promise<Rendering> {
  const quick = purpose === 'preview' ? tryThumbnail(bytes, size) : undefined;
  const { pixels, profile } = quick ?? HeifFile.read(bytes, (file, primary) => fromPicture(file, primary, size));
  return { pixels: await inSrgb(pixels, profile ?? codePointsOf(bytes)) };
}

function withAlpha<Result>(
  bytes: Buffer,
  use: (image: Image, space: ColourSpace, vips: VipsLibrary) => Result,
): Promise<Result> {
  return withVips((vips) =>
    HeifFile.read(bytes, (file, primary) => {
      const rows = file.decode(primary, INTERLEAVED_RGBA);
      const image = imageOf(vips, { ...rows, width: rows.stride / 4 }, 4).crop(0, 0, rows.width, rows.height);
      return use(image, file.profileOf(primary) ?? codePointsOf(bytes), vips);
    }),
  );
}

async function renderWithAlpha(bytes: Buffer, size: Size): Promise<Rendering> {
  const { pixels, space, opaque } = await withAlpha(bytes, (image, space) => ({
    pixels: resize(pixelsOf(image.flatten({ background: backdropFor(image) })), size),
    space,
    opaque: isOpaque(image),
  }));
  return { pixels: await inSrgb(pixels, space), opaque };
}

function opaquePlanes(bytes: Buffer, colours: Colours): Planes | undefined {
  if (colours === 'srgb') return undefined;
  return HeifFile.read(bytes, (file, primary) => {
    const rows = file.decode(primary, INTERLEAVED_RGB);
    return new PlaneWriter(rows, 3, rows.stride).write(rows.data).planes;
  });
}

function planesWithAlpha(bytes: Buffer, colours: Colours): Promise<Planes> {
  return withAlpha(bytes, (image, space, vips) => planesOfImage(vips, image, colours === 'srgb' ? space : undefined));
}

export function openHeic(bytes: Buffer): OpenedPicture {
  // Checked here because the thumbnail, which comes early in a file, would hide the loss.
  if (isCutOff(bytes, 'heic')) throw new Unreadable({ code: 'damaged', format: 'heic' });
  return HeifFile.read(bytes, (file, primary) => {
    const { heif } = file;
    const size = file.sizeOf(primary);
    checkSize(size, 'whole');
    const hasAlpha = heif._heif_image_handle_has_alpha_channel(primary) !== 0;
    return {
      format: 'heic',
      ...size,
      // The container's own rotation, which libheif applies, overrules the EXIF tag.
      orientation: 1,
      bitDepth: Math.max(8, heif._heif_image_handle_get_luma_bits_per_pixel(primary)),
      frames: heif._heif_context_get_number_of_top_level_images(file.context),
      extras: hasAlpha ? ['alpha', ...heifExtras(bytes)] : heifExtras(bytes),
      lossless: false,
      blocks: heifBlocks(bytes),
      coded: () => heifPictureParts(bytes),
      space: file.profileOf(primary) ?? codePointsOf(bytes),
      planes: async (colours) => (hasAlpha ? planesWithAlpha(bytes, colours) : opaquePlanes(bytes, colours)),
      render: (wanted, purpose) => (hasAlpha ? renderWithAlpha(bytes, wanted) : renderOpaque(bytes, wanted, purpose)),
    };
  });
}
