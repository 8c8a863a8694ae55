import { Unreadable } from '../basics/unreadable.ts';
import { MAX_FILE_BYTES, tooManyBytes } from '../disk/reading.ts';
import type { Facts, Format, Pixels, Size } from '../model/picture.ts';
import { nameOfSpace } from './colour.ts';
import { explain } from './failures.ts';
import { sniff, unsupportedFormat } from './formats.ts';
import type { Colours, OpenedPicture } from './opened-picture.ts';
import { orientPlanes, planesOf, type Planes } from './planes.ts';
import { openBmp } from './readers/bmp.ts';
import { openGeneral } from './readers/general.ts';
import { openHeic } from './readers/heic.ts';
import { openJpeg } from './readers/jpeg.ts';
import { openPsd } from './readers/psd.ts';
import { isRawTiff, openRaw } from './readers/raw.ts';
import { orient } from './resize.ts';
import { fitArea, orientedSize } from './sizes.ts';
import { digestsOf } from './tags/digests.ts';
import { TagSummary } from './tags/metadata.ts';
import { readTags } from './tags/read.ts';
import type { Tag } from './tags/tag.ts';

export const PREVIEW_AREA = 500 * 375;

function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

function formatOf(bytes: Buffer): Format {
  if (!bytes.length) throw new Unreadable({ code: 'empty' });
  if (bytes.length > MAX_FILE_BYTES) throw tooManyBytes();
  const format = sniff(bytes);
  if (!format) {
    const name = unsupportedFormat(bytes);
    throw new Unreadable(name ? { code: 'unsupported-format', name } : { code: 'not-a-picture' });
  }
  return format === 'tiff' && isRawTiff(bytes) ? 'raw' : format;
}

function open(bytes: Buffer, format: Format): OpenedPicture | Promise<OpenedPicture> {
  if (format === 'jpeg') return openJpeg(bytes);
  if (format === 'heic') return openHeic(bytes);
  if (format === 'bmp') return openBmp(bytes);
  if (format === 'psd') return openPsd(bytes);
  return format === 'raw' ? openRaw(bytes) : openGeneral(bytes, format);
}

async function read<Result>(
  file: Uint8Array,
  work: (source: OpenedPicture, facts: Facts, tags: Tag[]) => Promise<Result>,
): Promise<Result> {
  const bytes = asBuffer(file);
  const format = formatOf(bytes);
  try {
    const source = await open(bytes, format);
    const tags = readTags(source.blocks);
    const summary = new TagSummary(tags);
    const origin = summary.origin(source);
    const {
      bitDepth,
      frames,
      extras,
      lossless,
      quantisation,
      cutOff = false,
      orientation = summary.orientation(),
    } = source;
    const colourSpace = await nameOfSpace(source.space);
    return await work(
      source,
      {
        ...orientedSize(source, orientation),
        format,
        bytes: bytes.length,
        bitDepth,
        frames,
        extras,
        lossless,
        damaged: cutOff,
        ...origin,
        fromCamera: format === 'raw' || origin.fromCamera,
        orientation,
        ...(colourSpace && { colourSpace }),
        ...(quantisation && { quantisation }),
        metadata: summary.metadata(),
        tags: digestsOf(tags),
      },
      tags,
    );
  } catch (error) {
    throw explain(error, bytes, format);
  }
}

/** From the headers alone, so `damaged` and `alpha` are first guesses, which `decodePreview` settles. */
export function readFacts(bytes: Uint8Array): Promise<Facts> {
  return read(bytes, async (_, facts) => facts);
}

export function readAllTags(bytes: Uint8Array): Promise<Tag[]> {
  return read(bytes, async (_source, _facts, tags) => tags);
}

/** The picture with about 500x375 pixels, or its own size if that is less, by the quickest way. */
export function decodePreview(bytes: Uint8Array): Promise<{ facts: Facts; pixels: Pixels }> {
  return read(bytes, async (source, facts) => {
    const size = fitArea(source.shown ?? source, PREVIEW_AREA);
    const { pixels, opaque, damaged = facts.damaged } = await source.render(size, 'preview');
    const extras = facts.extras.filter((extra) => extra !== 'alpha' || !opaque);
    return { facts: { ...facts, damaged, extras }, pixels: orient(pixels, facts.orientation) };
  });
}

/** The real picture, upright, with the edges of its frame on the edges of `size`. */
export function decodeAt(bytes: Uint8Array, size: Size): Promise<Pixels> {
  return read(bytes, async (source, { orientation }) => {
    const { pixels } = await source.render(orientedSize(size, orientation), 'faithful');
    return orient(pixels, orientation);
  });
}

/** The real picture, upright, with every pixel that it has. */
export function decodePlanes(bytes: Uint8Array, colours: Colours): Promise<Planes> {
  return read(bytes, async (source, { orientation, colourSpace }) => {
    const planes =
      (await source.planes?.(colourSpace ? colours : 'stored')) ??
      planesOf((await source.render(source.shown ?? source, 'faithful')).pixels);
    return orientPlanes(planes, orientation);
  });
}

/** Two files whose parts are all equal have the same pixels, which spares decoding them. Empty where that is unknown. */
export function codedParts(bytes: Uint8Array): Promise<Buffer[]> {
  return read(bytes, async (source, { orientation }) =>
    source.coded ? [Buffer.of(orientation), ...source.coded()] : [],
  );
}

/** Equal for two files only if every value of their first frames is, at its own depth and with its alpha. */
export function digestPixels(bytes: Uint8Array): Promise<string | undefined> {
  return read(bytes, async (source, { orientation }) => source.digest && `${await source.digest()} ${orientation}`);
}

export async function decodeThumbnail(jpeg: Uint8Array): Promise<Pixels> {
  const source = openJpeg(asBuffer(jpeg));
  return (await source.render(source, 'faithful')).pixels;
}
