// The tags of an EXIF block or a TIFF file (CIPA DC-008). The thumbnail's directory and further pages are left out.
import { TAG, Tiff, TYPE, type TiffEntry } from '../tiff.ts';
import { makerNoteTags } from './maker-notes.ts';
import { digestOf, isPadding, textOf, tidy, unknown, type Block, type Tag } from './tag.ts';

/** Tags that something is made of. The others go by their numbers. */
const NAMES: Record<number, string | undefined> = {
  0x010e: 'ImageDescription',
  0x010f: 'Make',
  0x0110: 'Model',
  0x0112: 'Orientation',
  0x0131: 'Software',
  0x0132: 'DateTime',
  0x013b: 'Artist',
  0x4746: 'Rating',
  0x4749: 'RatingPercent',
  0x8298: 'Copyright',
  0x829a: 'ExposureTime',
  0x829d: 'FNumber',
  0x8827: 'ISO',
  0x9003: 'DateTimeOriginal',
  0x9004: 'DateTimeDigitized',
  0x9010: 'OffsetTime',
  0x9011: 'OffsetTimeOriginal',
  0x9012: 'OffsetTimeDigitized',
  0x9201: 'ShutterSpeedValue',
  0x9202: 'ApertureValue',
  0x9204: 'ExposureBias',
  0x9205: 'MaxApertureValue',
  0x9209: 'Flash',
  0x920a: 'FocalLength',
  0x9211: 'ImageNumber',
  0x927c: 'MakerNote',
  0x9286: 'UserComment',
  0x9291: 'SubSecTimeOriginal',
  0x9292: 'SubSecTimeDigitized',
  0x9c9b: 'XPTitle',
  0x9c9c: 'XPComment',
  0x9c9d: 'XPAuthor',
  0x9c9e: 'XPKeywords',
  0x9c9f: 'XPSubject',
  0xa002: 'PixelXDimension',
  0xa003: 'PixelYDimension',
  0xa408: 'Contrast',
  0xa409: 'Saturation',
  0xa40a: 'Sharpness',
  0xa420: 'ImageUniqueID',
  0xa431: 'SerialNumber',
  0xa434: 'LensModel',
  0xa435: 'LensSerialNumber',
};
const GPS_NAMES = ['Version', 'LatitudeRef', 'Latitude', 'LongitudeRef', 'Longitude', 'AltitudeRef', 'Altitude'];
const NESTED: Record<number, Block['kind'] | undefined> = { 700: 'xmp', 33723: 'iptc', 34377: 'photoshop' };

/** Ranges of tags that say only how the pixels are stored. */
const ENCODING = [
  [0x000b, 0x000b], // the program that wrote the tags
  [0x00fe, 0x010a], // size, depth, compression, bit order
  [0x0111, 0x0111], // strips
  [0x0115, 0x011c], // samples, strips, resolution
  [0x011e, 0x012d], // position, page, units, transfer function
  [0x013d, 0x0145], // predictor, primaries, palette, tiles
  [0x0152, 0x015b], // sample formats, JPEG tables
  [0x0200, 0x0214], // embedded JPEG, YCbCr
  [0x0301, 0x0303], // Windows: gamma and rendering intent
  [0x5090, 0x5112], // Windows: JPEG tables and resolution
  [0x8773, 0x8773], // the colour profile
  [0x9000, 0x9000], // EXIF's version
  [0x9101, 0x9102], // components, bits a pixel
  [0x9290, 0x9290], // the fraction of the time of saving
  [0xa000, 0xa001], // Flashpix's version, colour space
  [0xa005, 0xa005], // the interoperability directory
  [0xa20e, 0xa210], // pixels per length of sensor, which resizing changes
  [0xa500, 0xa500], // gamma
  [0xea1c, 0xea1d], // Windows: padding
];

/** A longer value is kept as its digest. */
const MAX_NUMBERS = 64;

/** Its tags, and the blocks of other kinds that it holds. */
export function exifTags(bytes: Buffer): { tags: Tag[]; nested: Block[] } {
  const tiff = new Tiff(bytes);
  const [tags, nested]: [Tag[], Block[]] = [[], []];
  let isWhole = /^(II|MM)/.test(bytes.toString('latin1', 0, 2));
  const offsets = new Map(isWhole ? [[tiff.firstOffset, 'main']] : []);
  for (const [offset, place] of offsets) {
    const directory = tiff.directoryAt(offset);
    isWhole &&= directory !== undefined;
    for (const entry of directory?.entries ?? []) {
      const { tag } = entry;
      const kind = NESTED[tag];
      if (place === 'gps') tags.push({ name: `exif.GPS${GPS_NAMES[tag] ?? tag}`, value: valueOf(tiff, entry) });
      else if (tag === TAG.exifDirectory || tag === TAG.gpsDirectory) {
        const [inner] = tiff.numbers(entry, 1);
        if (inner && place === 'main') offsets.set(inner, tag === TAG.gpsDirectory ? 'gps' : 'exif');
      } else if (kind) nested.push({ kind, bytes: tiff.bytesOf(entry) });
      else if (NAMES[tag] === 'MakerNote') tags.push(...makerNoteTags(tiff, entry));
      else if (!ENCODING.some(([first, last]) => tag >= first && tag <= last)) {
        tags.push({ name: `exif.${NAMES[tag] ?? tag}`, value: valueOf(tiff, entry, NAMES[tag]) });
      }
    }
  }
  return { tags: isWhole ? tags : [...tags, ...unknown(bytes)], nested };
}

/** Programs change a value's type as they copy it: bytes to text, short to long, or 28/10 to 14/5. */
function valueOf(tiff: Tiff, entry: TiffEntry, name = ''): string {
  const bytes = tiff.bytesOf(entry);
  if (name.startsWith('XP')) return tidy(bytes.toString('utf16le'));
  if (name === 'UserComment') return commentOf(bytes);
  if (entry.type === TYPE.text) {
    // After a text's end lies whatever the camera had in its memory, but a copyright has two parts.
    return textOf(name === 'Copyright' || !bytes.includes(0) ? bytes : bytes.subarray(0, bytes.indexOf(0)));
  }
  const isBytes = entry.type === TYPE.byte || entry.type === TYPE.undefined;
  if (isBytes && bytes.length > 1 && isPadding(bytes)) return '';
  if (isBytes && bytes.length > 1 && /^[ -~]+\0*$/.test(bytes.toString('latin1', 0, 0xffff))) {
    return bytes.length > 0xffff ? digestOf(bytes) : textOf(bytes);
  }
  const numbers = tiff.numbers(entry, MAX_NUMBERS + 1);
  return numbers.length > MAX_NUMBERS ? digestOf(bytes) : numbers.join(' ');
}

/** A comment's first eight bytes name its encoding, though some writers leave them out. */
function commentOf(bytes: Buffer): string {
  const [code, body] = [bytes.toString('latin1', 0, 8), bytes.subarray(8)];
  if (isPadding(bytes)) return '';
  if (!code.startsWith('UNICODE')) return textOf(/^(ASCII|\0{8})/.test(code) ? body : bytes);
  const zerosAt = (parity: number): number => body.filter((byte, at) => !byte && at % 2 === parity).length;
  return tidy(new TextDecoder(zerosAt(0) > zerosAt(1) ? 'utf-16be' : 'utf-16le').decode(body));
}
