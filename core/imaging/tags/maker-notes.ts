// A maker note is a TIFF directory behind a header of the maker's own. Most programs copy its bytes, though that
// leaves its offsets wrong. ExifTool lays it out anew. So it has two digests, of which a copy keeps one.
import { Tiff, TYPE, type TiffDirectory, type TiffEntry } from '../tiff.ts';
import { digestOf, isPadding, textOf, type Tag } from './tag.ts';

/** The longest header is Nikon's 18 bytes. */
const MAX_HEADER_BYTES = 20;
const TIFF_HEADER_BYTES = 8;
const MIN_ENTRIES = 2;

export function makerNoteTags(exif: Tiff, entry: TiffEntry): Tag[] {
  const note = exif.bytesOf(entry);
  if (isPadding(note)) return [];
  const digests = [digestOf(note), valuesDigest(exif, entry)];
  return digests.flatMap((value) => (value ? { name: 'exif.MakerNote', value } : []));
}

function valuesDigest(exif: Tiff, entry: TiffEntry): string | undefined {
  const note = exif.bytesOf(entry);
  const ownHeader = note.toString('latin1', 0, MAX_HEADER_BYTES).search(/II\*\0|MM\0\*/);
  for (let offset = ownHeader < 0 ? 0 : ownHeader + TIFF_HEADER_BYTES; offset <= MAX_HEADER_BYTES; offset += 2) {
    for (const isLittleEndian of [exif.isLittleEndian, !exif.isLittleEndian]) {
      const directory = new Tiff(note, isLittleEndian).directoryAt(offset);
      if (!directory || !isPlausible(directory)) continue;
      // Offsets count from the EXIF block, from the note, or from a TIFF header of its own.
      const isFromNote = /^(FUJI|OLYMPUS|OM SYSTEM|Apple|PENTAX|GENERALE)/.test(note.toString('latin1', 0, 10));
      const base = ownHeader >= 0 ? entry.start + ownHeader : isFromNote ? entry.start : 0;
      const tiff = new Tiff(exif.bytes.subarray(base), isLittleEndian);
      const entries = tiff.directoryAt(entry.start + offset - base)?.entries ?? [];
      const values = entries.filter(({ start, end }) => end > start).map((one) => `${one.tag} ${valueOf(tiff, one)}`);
      return digestOf([...new Set(values)].sort().join('\n'));
    }
  }
}

function isPlausible({ entries }: TiffDirectory): boolean {
  const typed = entries.filter(({ type }) => type >= TYPE.byte && type <= TYPE.directory);
  return typed.length >= MIN_ENTRIES && 2 * typed.length > entries.length && typed[0] === entries[0];
}

/** Long numbers and plain bytes may be offsets and nested directories, which move. */
function valueOf(tiff: Tiff, entry: TiffEntry): string {
  if ([TYPE.long, TYPE.undefined, TYPE.directory].includes(entry.type)) return '';
  return entry.type === TYPE.text ? textOf(tiff.bytesOf(entry)) : digestOf(tiff.bytesOf(entry));
}
