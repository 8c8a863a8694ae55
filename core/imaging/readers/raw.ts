// A camera RAW file is shown through the largest preview that the camera put in it. The sensor data is never decoded.
import { UserError } from '../../basics/errors.ts';
import type { Size } from '../../model/picture.ts';
import { boxesOf, boxOf, directoriesOf, TAG, type Directory } from '../containers.ts';
import type { OpenedPicture } from '../opened-picture.ts';
import { openGeneral } from './general.ts';
import { readJpegHeader } from './jpeg-header.ts';
import { openJpeg } from './jpeg.ts';

/** Colour filter array and linear raw. */
const SENSOR_PHOTOMETRICS = [32803, 34892];
/** Sony's, Samsung's, Nikon's and Pentax's own. */
const SENSOR_COMPRESSIONS = [32767, 32769, 32770, 34713, 65535];
/** How much of a file's start is searched for tags, where they must be copied to be read. */
const TAGGED_BYTES = 1 << 20;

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
    const header = readJpegHeader(bytes.subarray(at, at + TAGGED_BYTES));
    if (!header || header.coding === 'lossless' || header.precision !== 8 || sensorStarts.includes(at)) continue;
    // Sensor data can look like a start by chance, but then no segment follows it exactly.
    if (header.segments[0].end !== 6 + header.segments[0].body.length || header.components.length > 3) continue;
    // Grey streams beside a colour one are masks and depth maps.
    const area = header.width * header.height * (header.components.length === 3 ? 1 : 1e-6);
    if (area > (best?.area ?? 0)) best = { at, area };
  }
  return best && bytes.subarray(best.at);
}

/** The TIFF structures that describe the photo. A RAF file has only the EXIF block of its first JPEG. */
function structuresOf(bytes: Buffer): Buffer[] {
  const magic = bytes.toString('latin1', 0, 4);
  if (magic === 'FUJI') return [bytes.subarray(bytes.indexOf('Exif\0\0') + 6)];
  if (magic === 'II*\0' || magic === 'MM\0*') return [bytes];
  if (/^(II|MM)/.test(magic)) {
    // ORF and RW2 files are TIFFs with another number in their header.
    return [Buffer.concat([Buffer.from(magic[0] === 'I' ? 'II*\0' : 'MM\0*'), bytes.subarray(4, TAGGED_BYTES)])];
  }
  const canon = boxOf(boxOf(bytes, 'moov') ?? bytes, 'uuid')?.subarray(16);
  return canon ? boxesOf(canon).flatMap(({ type, body }) => (/CMT[12]/.test(type) ? [body] : [])) : [];
}

/** From the records of a RAF file: the cropped size (0x111), or else the sensor's (0x100). */
function fujiSize(bytes: Buffer): number[] | undefined {
  const sizes = new Map<number, number[]>();
  const [start, length] = bytes.length < 100 ? [0, 0] : [bytes.readUInt32BE(92), bytes.readUInt32BE(96)];
  const records = bytes.subarray(start + 4, start + length);
  for (let at = 0; at + 8 <= records.length; at += 4 + records.readUInt16BE(at + 2)) {
    sizes.set(records.readUInt16BE(at), [records.readUInt16BE(at + 6), records.readUInt16BE(at + 4)]);
  }
  return sizes.get(0x111) ?? sizes.get(0x100);
}

/** The size of the developed picture where the file gives it, and else the largest that it names. */
function fullSize(bytes: Buffer, directories: Directory[], preview: Size): Size {
  const pairs = (across: number, down: number): number[][] =>
    directories.map((directory) => [directory.get(across)?.[0] ?? 0, directory.get(down)?.[0] ?? 0]);
  const magic = bytes.toString('latin1', 0, 3);
  // Panasonic's tags 4 to 7 are the top, left, bottom and right borders.
  const [top, left, bottom, right] = [4, 5, 6, 7].map((tag) => directories[0]?.get(tag)?.[0] ?? 0);
  const stated = [
    magic === 'FUJ' ? fujiSize(bytes) : magic === 'IIU' ? [right - left, bottom - top] : undefined,
    ...directories.map((directory) => directory.get(TAG.cropSize)),
    ...pairs(TAG.exifWidth, TAG.exifHeight),
    ...pairs(TAG.width, TAG.height).sort((a, b) => b[0] * b[1] - a[0] * a[1]),
  ].map((sides) => ({ width: Math.round(sides?.[0] ?? 0), height: Math.round(sides?.[1] ?? 0) }));
  const plausible = ({ width, height }: Size): boolean =>
    Math.min(width, height) > 0 &&
    Math.max(width, height) < 65_536 &&
    width * height > 0.9 * preview.width * preview.height;
  return stated.find(plausible) ?? preview;
}

export async function openRaw(bytes: Buffer): Promise<OpenedPicture> {
  const structures = structuresOf(bytes);
  const directories = structures.flatMap(directoriesOf);
  const sensors = directories.filter(isSensor);
  const starts = sensors.flatMap((sensor) => sensor.get(TAG.tileOffsets) ?? sensor.get(TAG.stripOffsets) ?? []);
  const jpeg = largestJpeg(bytes, starts);
  // Some have only an uncompressed preview, as their first TIFF picture.
  const isRgb = structures[0] === bytes && directories[0]?.get(TAG.photometric)?.[0] === 2;
  const preview = jpeg ? openJpeg(jpeg) : isRgb && (await openGeneral(bytes, 'tiff'));
  if (!preview) throw new UserError('The RAW file holds no preview picture');
  const { width, height } = fullSize(bytes, directories, preview);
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
    tagged: jpeg ? [...structures, ...preview.tagged] : structures,
    render: preview.render,
    space: preview.space,
    planes: preview.planes,
  };
}
