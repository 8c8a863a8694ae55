// A camera RAW file is shown through the largest preview that the camera put in it. The sensor data is never decoded.
import { Unreadable } from '../../basics/unreadable.ts';
import type { Size } from '../../model/picture.ts';
import type { OpenedPicture } from '../opened-picture.ts';
import type { Block } from '../tags/tag.ts';
import { directoriesOf, TAG, type Directory } from '../tiff.ts';
import { openGeneral } from './general.ts';
import { readJpegHeader } from './jpeg-header.ts';
import { openJpeg } from './jpeg.ts';
import { layoutOf } from './raw-layouts.ts';

/** Colour filter array and linear raw. */
const SENSOR_PHOTOMETRICS = [32803, 34892];
/** Sony's, Samsung's, Nikon's, Kodak's and Pentax's own. */
const SENSOR_COMPRESSIONS = [32767, 32769, 32770, 34713, 65000, 65535];
/** More than any preview has before its picture. */
const HEADER_BYTES = 1 << 20;

function isSensor(directory: Directory): boolean {
  const first = (tag: number): number => directory.get(tag)?.[0] ?? 0;
  return SENSOR_PHOTOMETRICS.includes(first(TAG.photometric)) || SENSOR_COMPRESSIONS.includes(first(TAG.compression));
}

/** DNG, NEF, ARW and PEF files begin like any TIFF. */
export function isRawTiff(bytes: Buffer): boolean {
  return directoriesOf(bytes).some((directory) => directory.has(TAG.dngVersion) || isSensor(directory));
}

/** Each maker points to its previews in its own way, but all are plain JPEG streams, which a search finds. */
function largestJpeg(bytes: Buffer, sensorStarts: number[]): Buffer | undefined {
  let best: { at: number; area: number } | undefined;
  for (let at = bytes.indexOf('ffd8ff', 0, 'hex'); at >= 0; at = bytes.indexOf('ffd8ff', at + 3, 'hex')) {
    const header = readJpegHeader(bytes.subarray(at, at + HEADER_BYTES));
    if (!header || header.coding === 'lossless' || header.precision !== 8 || sensorStarts.includes(at)) continue;
    // Sensor data can look like a start by chance, but then no segment follows it exactly.
    if (header.segments[0].end !== 6 + header.segments[0].body.length || header.components.length > 3) continue;
    // Grey streams beside a colour one are masks and depth maps.
    const area = header.width * header.height * (header.components.length === 3 ? 1 : 1e-6);
    if (area > (best?.area ?? 0)) best = { at, area };
  }
  return best && bytes.subarray(best.at);
}

/** The size of the developed picture where the file gives it, and else the largest that it names. */
function fullSize(sides: number[] | undefined, directories: Directory[], preview: Size): Size {
  const sizeOf = (pair?: number[]): Size => ({ width: Math.round(pair?.[0] ?? 0), height: Math.round(pair?.[1] ?? 0) });
  const sizes = (across: number, down: number): Size[] =>
    directories.map((directory) => sizeOf([across, down].map((tag) => directory.get(tag)?.[0] ?? 0)));
  const area = ({ width, height }: Size): number => width * height;
  const inExif = sizes(TAG.exifWidth, TAG.exifHeight).filter(area);
  const stated = [
    sizeOf(sides),
    ...directories.map((directory) => sizeOf(directory.get(TAG.cropSize))),
    ...inExif,
    ...sizes(TAG.width, TAG.height).sort((a, b) => area(b) - area(a)),
  ];
  const plausible = (size: Size): boolean =>
    Math.min(size.width, size.height) > 0 &&
    Math.max(size.width, size.height) < 65_536 &&
    area(size) > 0.9 * area(preview);
  return withSquarePixels(stated.find(plausible) ?? preview, inExif[0] ?? preview);
}

/** Fujifilm's SuperCCD and Nikon's D1X have one row of the sensor for two of the picture, whose shape is `shown`. */
function withSquarePixels({ width, height }: Size, shown: Size): Size {
  const length = (a: number, b: number): number => Math.max(a, b) / Math.min(a, b);
  const isHalved = Math.abs(length(width, height) / length(shown.width, shown.height) - 2) < 0.1;
  if (!isHalved) return { width, height };
  return width > height ? { width, height: 2 * height } : { width: 2 * width, height };
}

export async function openRaw(bytes: Buffer): Promise<OpenedPicture> {
  const { structures, blocks = [], sides, orientation, cutOff, previews = bytes } = layoutOf(bytes);
  const directories = structures.flatMap(directoriesOf);
  const sensors = directories.filter(isSensor);
  const starts = sensors.flatMap((sensor) => sensor.get(TAG.tileOffsets) ?? sensor.get(TAG.stripOffsets) ?? []);
  const jpeg = largestJpeg(previews, starts);
  // Some have only an uncompressed preview, as their first TIFF picture.
  const isRgb = structures[0] === bytes && directories[0]?.get(TAG.photometric)?.[0] === 2;
  const preview = jpeg ? openJpeg(jpeg) : isRgb && (await openGeneral(bytes, 'tiff'));
  if (!preview) throw new Unreadable({ code: cutOff ? 'damaged' : 'no-preview', format: 'raw' });
  const { width, height } = fullSize(sides, directories, preview);
  return {
    format: 'raw',
    width,
    height,
    shown: preview,
    // Not every maker's file says, and no sensor has fewer.
    bitDepth: Math.max(12, Math.min(32, sensors[0]?.get(TAG.bitsPerSample)?.[0] ?? 0)),
    frames: 1,
    extras: [],
    lossless: true,
    orientation,
    cutOff,
    // What follows the preview is the rest of the RAW file.
    blocks: [
      ...structures.map((structure): Block => ({ kind: 'exif', bytes: structure })),
      ...blocks,
      ...preview.blocks.filter(({ kind }) => jpeg && kind !== 'appended'),
    ],
    render: async (size, purpose) => ({ ...(await preview.render(size, purpose)), ...(cutOff && { damaged: true }) }),
    space: preview.space,
    planes: preview.planes,
  };
}
