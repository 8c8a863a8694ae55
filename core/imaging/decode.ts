import { messageOf, UserError } from '../basics/errors.ts';
import { MAX_FILE_BYTES } from '../disk/reading.ts';
import { FORMAT_NAMES, type Facts, type Format, type Pixels, type Size } from '../model/picture.ts';
import { nameOfSpace } from './colour.ts';
import { sniff } from './formats.ts';
import type { Colours, OpenedPicture } from './opened-picture.ts';
import { orientPlanes, planesOf, type Planes } from './planes.ts';
import { openGeneral } from './readers/general.ts';
import { openHeic } from './readers/heic.ts';
import { openJpeg } from './readers/jpeg.ts';
import { isRawTiff, openRaw } from './readers/raw.ts';
import { orient } from './resize.ts';
import { fitArea, orientedSize } from './sizes.ts';
import { digestsOf } from './tags/digests.ts';
import { TagSummary } from './tags/metadata.ts';
import { readTags } from './tags/read.ts';

export const PREVIEW_AREA = 500 * 375;

function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

function formatOf(bytes: Buffer): Format {
  if (!bytes.length) throw new UserError('The file is empty');
  if (bytes.length > MAX_FILE_BYTES) throw new UserError(`The file is larger than ${MAX_FILE_BYTES / 1e9} GB`);
  const format = sniff(bytes);
  if (!format) throw new UserError('The file is not a picture in a known format');
  return format === 'tiff' && isRawTiff(bytes) ? 'raw' : format;
}

function open(bytes: Buffer, format: Format): OpenedPicture | Promise<OpenedPicture> {
  if (format === 'jpeg') return openJpeg(bytes);
  if (format === 'heic') return openHeic(bytes);
  return format === 'raw' ? openRaw(bytes) : openGeneral(bytes, format);
}

/** Words a decoder's complaint for the user, with its most telling line. */
function explain(error: unknown, format: Format): UserError {
  if (error instanceof UserError) return error;
  const name = FORMAT_NAMES[format];
  const lines = messageOf(error).trim().split('\n');
  const detail = (lines[1] ?? lines[0]).replace(/^(\w+: )+/, '').slice(0, 120);
  const cause = /memory|alloc/i.test(detail)
    ? 'is too large to decode'
    : /support|not configured|not implemented/i.test(detail)
      ? 'is of a kind that is not supported'
      : 'is damaged or cut off';
  return new UserError(`The ${name} file ${cause} (${detail})`, { cause: error });
}

async function read<Result>(
  file: Uint8Array,
  work: (source: OpenedPicture, facts: Facts) => Promise<Result>,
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
    return await work(source, {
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
    });
  } catch (error) {
    throw explain(error, format);
  }
}

/** From the headers alone, so `damaged` and `alpha` are first guesses, which `decodePreview` settles. */
export function readFacts(bytes: Uint8Array): Promise<Facts> {
  return read(bytes, async (_, facts) => facts);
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

/** Equal for two files only if every value of their first frames is, at its own depth and with its alpha. */
export function digestPixels(bytes: Uint8Array): Promise<string | undefined> {
  return read(bytes, async (source, { orientation }) => source.digest && `${await source.digest()} ${orientation}`);
}

export async function decodeThumbnail(jpeg: Uint8Array): Promise<Pixels> {
  const source = openJpeg(asBuffer(jpeg));
  return (await source.render(source, 'faithful')).pixels;
}
