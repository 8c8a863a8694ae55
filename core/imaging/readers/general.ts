// PNG, WebP, GIF, TIFF, AVIF and JPEG XL, and the rarer kinds of JPEG: all that wasm-vips reads.
import type { Format, Size } from '../../model/picture.ts';
import { imageInSrgb, nameOfSpace, type CodePoints, type ColourSpace } from '../colour.ts';
import { boxOf, chunksOf } from '../containers.ts';
import { heifExtras } from '../extras.ts';
import { checkSize } from '../limits.ts';
import type { Colours, Rendering, OpenedPicture } from '../opened-picture.ts';
import type { Planes } from '../planes.ts';
import { resize } from '../resize.ts';
import { heifBlocks } from '../tags/heif-blocks.ts';
import { gifBlocks, jxlBlocks, tiffBlocks, webpBlocks } from '../tags/other-blocks.ts';
import { pngBlocks } from '../tags/png-blocks.ts';
import { directoriesOf, TAG } from '../tiff.ts';
import { openImage, pixelsOf, WHITE, withVips, type Codecs, type Image, type VipsLibrary } from '../vips.ts';
import { digestOfImage, planesOfImage } from './whole.ts';

/** Up to this size, a picture with alpha is decoded once and held, since it is gone through twice. */
const HELD_PIXELS = 16e6;
/** In grey levels. */
const LIGHT = 200;
const DARK = [64, 64, 64];
const LOSSY_TIFF_COMPRESSIONS = [6, 7, 34892, 50001];

function codecsFor(format: Format): Codecs {
  return format === 'avif' || format === 'jxl' ? 'all' : 'common';
}

function numberOf(image: Image, field: string): number | undefined {
  return image.getTypeof(field) ? image.getInt(field) : undefined;
}

function blobOf(image: Image, field: string): Buffer | undefined {
  return image.getTypeof(field) ? Buffer.from(image.getBlob(field)) : undefined;
}

export function codePointsOf(heif: Buffer): CodePoints | undefined {
  const meta = boxOf(heif, 'meta');
  const at = meta?.indexOf('colrnclx') ?? -1;
  if (!meta || at < 0 || at + 12 > meta.length) return undefined;
  return { primaries: meta.readUInt16BE(at + 8), transfer: meta.readUInt16BE(at + 10) };
}

export function isOpaque(image: Image): boolean {
  const full = { ushort: 65_535, float: 1 }[image.format as string] ?? 255;
  return !image.hasAlpha() || image.extractBand(image.bands - 1).min() >= full;
}

interface Loading {
  options?: string;
  /** The true size of the frame, where the loader has rounded it. */
  frame?: Size;
}

/** Short of that, libtiff gives black for a strip that it can't unpack. */
function strictness(format: Format): string {
  return format === 'tiff' ? 'fail_on=error' : 'fail_on=truncated';
}

function spaceOf(bytes: Buffer, format: Format, image: Image): ColourSpace {
  return blobOf(image, 'icc-profile-data') ?? (format === 'avif' ? codePointsOf(bytes) : undefined);
}

/** CMYK can't be shown without converting it. */
async function toConvert(space: ColourSpace, colours: Colours): Promise<ColourSpace> {
  const isCmyk = Buffer.isBuffer(space) && space.toString('latin1', 16, 20) === 'CMYK';
  return isCmyk || (colours === 'srgb' && (await nameOfSpace(space))) ? space : undefined;
}

export async function renderWithVips(
  bytes: Buffer,
  format: Format,
  size: Size,
  named: ColourSpace,
  { options = strictness(format), frame }: Loading = {},
): Promise<Rendering> {
  const space = await toConvert(named, 'srgb');
  return withVips((vips) => {
    const stream = (): Image => openImage(vips, bytes, `${options},access=sequential`);
    let image = stream();
    const { width, height } = frame ?? image;
    const held = image.hasAlpha() && width * height <= HELD_PIXELS;
    if (held) image = image.copyMemory();
    const again = (): Image => (held ? image : stream());
    const opaque = !image.hasAlpha() || isOpaque(again());
    // Averaging as the rows stream by bounds the memory, and leaves enough pixels for a proper filter.
    const factor = Math.max(1, Math.floor(Math.min(width / size.width, height / size.height) / 3));
    // Hidden colours must not be averaged in, so a picture with alpha is laid over its backdrop first.
    if (!opaque) image = imageInSrgb(vips, image, space).flatten({ background: backdropFor(again()) });
    if (factor > 1) image = image.shrink(factor, factor, { ceil: true });
    const pixels = pixelsOf(opaque ? imageInSrgb(vips, image, space) : image);
    return { pixels: resize(pixels, size, { x: 0, y: 0, width: width / factor, height: height / factor }), opaque };
  }, codecsFor(format));
}

/** White, unless all that shows of the picture is so light that it would vanish there, as a white logo does. */
export function backdropFor(image: Image): number[] {
  const darkest = image.colourspace('srgb').flatten({ background: WHITE }).min();
  return darkest > LIGHT ? DARK : WHITE;
}

export async function planesWithVips(
  bytes: Buffer,
  format: Format,
  named: ColourSpace,
  colours: Colours,
): Promise<Planes> {
  const space = await toConvert(named, colours);
  return withVips((vips) => planesOfImage(vips, streamed(vips, bytes, format), space), codecsFor(format));
}

function digestWithVips(bytes: Buffer, format: Format): Promise<string> {
  return withVips((vips) => digestOfImage(vips, streamed(vips, bytes, format)), codecsFor(format));
}

function streamed(vips: VipsLibrary, bytes: Buffer, format: Format): Image {
  return openImage(vips, bytes, `${strictness(format)},access=sequential`);
}

/** What the container says and wasm-vips doesn't. `streams` is whether it can be decoded a few rows at a time. */
function particulars(bytes: Buffer, format: Format, image: Image): Partial<OpenedPicture> & { streams?: boolean } {
  switch (format) {
    case 'png': {
      const animation = chunksOf(bytes, format).find(({ type }) => type === 'acTL')?.body;
      const frames = animation?.length === 8 ? animation.readUInt32BE(0) : 1;
      const streams = !numberOf(image, 'interlaced');
      return { lossless: true, frames, orientation: undefined, streams, blocks: pngBlocks(bytes) };
    }
    case 'webp': {
      const lossless = chunksOf(bytes, format).some(({ type }) => type === 'VP8L');
      return { lossless, orientation: undefined, blocks: webpBlocks(bytes) };
    }
    case 'tiff': {
      const [first] = directoriesOf(bytes);
      return {
        lossless: !LOSSY_TIFF_COMPRESSIONS.includes(first?.get(TAG.compression)?.[0] ?? 1),
        // An editor's layers are pictures that a flat copy lacks, as further pages are.
        frames: (numberOf(image, 'n-pages') ?? 1) + Number(first?.has(TAG.layers) ?? false),
        orientation: numberOf(image, 'orientation'),
        streams: true,
        blocks: tiffBlocks(bytes),
      };
    }
    case 'avif':
      return { extras: heifExtras(bytes), blocks: heifBlocks(bytes) };
    case 'jxl':
      return { blocks: jxlBlocks(bytes) };
    default:
      return { blocks: gifBlocks(bytes) };
  }
}

export function openGeneral(bytes: Buffer, format: Format): Promise<OpenedPicture> {
  return withVips((vips) => {
    const image = openImage(vips, bytes);
    const space = spaceOf(bytes, format, image);
    const { streams, extras = [], ...particular } = particulars(bytes, format, image);
    checkSize(image, streams ? 'streamed' : 'whole');
    return {
      format,
      width: image.width,
      height: image.height,
      // AVIF and JPEG XL decoders turn the picture themselves.
      orientation: 1,
      // A palette's few bits choose among 8-bit colours.
      bitDepth: Math.max(8, numberOf(image, 'bits-per-sample') ?? 8),
      frames: numberOf(image, 'n-pages') ?? 1,
      extras: image.hasAlpha() ? ['alpha', ...extras] : extras,
      lossless: false,
      blocks: [],
      render: (size) => renderWithVips(bytes, format, size, space),
      space,
      planes: (colours) => planesWithVips(bytes, format, space, colours),
      digest: () => digestWithVips(bytes, format),
      ...particular,
    };
  }, codecsFor(format));
}
