// The tags in an XMP sidecar, or in the JSON that Google Takeout puts beside a photo.
import { kindOf } from '../imaging/tags/fields.ts';
import { portable } from '../imaging/tags/merge.ts';
import { readTags } from '../imaging/tags/read.ts';
import { tidy, type Tag } from '../imaging/tags/tag.ts';

export interface SidecarTags {
  tags: Tag[];
  /** It holds nothing but tags that can be carried. */
  isPortable: boolean;
}

/** What Takeout says of its own export and of the photo's own tags. Two exports of one photo differ in these. */
export const TAKEOUT_BOOKKEEPING =
  /^(title|url|imageViews|googlePhotosOrigin|appSource|geoDataExif|(creation|modification|photoLastModified)Time)$/;

/** XMP has no field for these marks, and a rating would be a guess. */
const TAKEOUT_KEYWORDS = { favorited: 'Favorite', archived: 'Archived' };

export function isXmpName(name: string): boolean {
  return /\.xmp$/i.test(name);
}

export function sidecarTags(name: string, bytes: Buffer): SidecarTags | undefined {
  if (isXmpName(name)) return xmpSidecarTags(bytes);
  return /\.json$/i.test(name) ? takeoutTags(parseObject(bytes)) : undefined;
}

export function parseObject(bytes: Buffer): ReturnType<typeof JSON.parse> {
  try {
    // Unlike `toString`, the decoder drops a byte order mark.
    return JSON.parse(new TextDecoder().decode(bytes)) ?? {};
  } catch {
    return {};
  }
}

function xmpSidecarTags(bytes: Buffer): SidecarTags {
  const all = readTags([{ kind: 'xmp', bytes }]);
  const tags = all.filter(({ name }) => kindOf(name));
  // In a sidecar, an orientation is someone's turning of the photo.
  const isTurned = all.some(({ name, value }) => name === 'tiff:Orientation' && value !== '1');
  return { tags, isPortable: tags.length > 0 && portable(tags).length === tags.length && !isTurned };
}

/** Its date is left out: that counts only for a photo which has none. */
function takeoutTags(json: ReturnType<typeof JSON.parse>): SidecarTags | undefined {
  const { description, people, geoData, favorited, archived, photoTakenTime, ...others } = json;
  const names: unknown[] = [people ?? []].flat().map((person) => person?.name);
  const { latitude = 0, longitude = 0, altitude = 0 } = geoData ?? {};
  const isUnderstood =
    [description ?? '', ...names].every((text) => typeof text === 'string') &&
    [latitude, longitude, altitude].every(Number.isFinite) &&
    Math.abs(latitude) <= 90 &&
    Math.abs(longitude) <= 180 &&
    Object.entries(others).every(([field, value]) => !value || (photoTakenTime && TAKEOUT_BOOKKEEPING.test(field)));
  if (!isUnderstood) return undefined;
  const isPlaced = latitude || longitude;
  const values: [name: string, value: unknown][] = [
    ['dc:description', description],
    ...names.map((name): [string, unknown] => ['Iptc4xmpExt:PersonInImage', name]),
    ['exif:GPSLatitude', isPlaced && `${latitude},${longitude}`],
    ['exif:GPSAltitude', isPlaced && Math.trunc(10 * altitude) / 10],
    ['dc:subject', favorited && TAKEOUT_KEYWORDS.favorited],
    ['dc:subject', archived && TAKEOUT_KEYWORDS.archived],
  ];
  const tags = values.map(([name, value]) => ({ name, value: tidy(String(value || '')) })).filter(({ value }) => value);
  return tags.length > 0 || photoTakenTime?.timestamp ? { tags, isPortable: true } : undefined;
}
