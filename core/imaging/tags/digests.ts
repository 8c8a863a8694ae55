// Reduces tags to the digests that the library stores.
import type { TagDigests, TagKind } from '../../model/tags.ts';
import { parseDate } from './dates.ts';
import { FIELDS, kindOf } from './fields.ts';
import { digestOf, type Tag } from './tag.ts';
import { respelled } from './xmp.ts';

/** More tags of one kind get one digest together, so that all must be the same. */
const MAX_DIGESTS: Partial<Record<TagKind, number>> = { 'develop-settings': 1, 'edit-history': 20, keywords: 500 };
const MAX_DIGESTS_OTHERWISE = 200;

/** ExifTool copies these by way of their printed form, which rounds them. */
const ROUNDED: Record<string, ((value: number) => number) | undefined> = {
  'exif.ExposureTime': (seconds) => (seconds > 0.25 ? tenths(seconds) : -Math.round(1 / seconds)),
  'exif.FNumber': tenths,
  'exif.FocalLength': tenths,
  'exif.ExposureBias': tenths,
  // These only repeat the others as logarithms.
  'exif.ShutterSpeedValue': () => 0,
  'exif.ApertureValue': () => 0,
  'exif.MaxApertureValue': () => 0,
};

export function digestsOf(tags: Tag[]): TagDigests {
  const byKind = Map.groupBy(tags.flatMap(digestsOfOne), ([kind]) => kind);
  return Object.fromEntries(
    [...byKind].map(([kind, pairs]) => {
      const digests = [...new Set(pairs.map(([, digest]) => digest))].sort();
      const isMany = digests.length > (MAX_DIGESTS[kind] ?? MAX_DIGESTS_OTHERWISE);
      return [kind, isMany ? digestOf(digests.join()) : digests.join(' ')];
    }),
  );
}

/** Also of each poorer form of the value, so that a copy which has only that form holds nothing more. */
function digestsOfOne({ name, value }: Tag): [TagKind, string][] {
  const kind = kindOf(name);
  if (!kind) return [];
  if (kind === 'place') return [[kind, value]];
  const date = kind === 'capture-time' && parseDate(value);
  if (date) {
    const { day, time, zone } = date;
    const forms = time ? [day, `${day} ${time.slice(0, 8)}`, `${day} ${time.replace(/\.000$/, '')}`] : [day];
    const digests = forms.map((form): [TagKind, string] => [kind, digestOf(form)]);
    return zone ? [...digests, ['time-zone', digestOf(zone)]] : digests;
  }
  // Pillow writes a question mark for each byte of EXIF text that is not ASCII.
  const isText = FIELDS[name]?.also?.some((other) => other.startsWith('exif.')) && kind !== 'keywords';
  const forms = isText ? [value.replace(/\?+/g, '?'), value.replace(/[^\n ->@-~]+/g, '?')] : [rounded(name, value)];
  return forms.map((form) => [kind, digestOf(`${name} ${form}`)]);
}

function rounded(name: string, value: string): string {
  if (FIELDS[name]) return value;
  // XMP has its own copies of EXIF's tags.
  if (name.startsWith('exif:')) return rounded(name.replace(':', '.'), respelled(value));
  if (!name.startsWith('exif.')) return respelled(value);
  if (!/^[\d. e+-]+$/.test(value)) return value;
  const round = ROUNDED[name] ?? ((number) => (Number.isInteger(number) ? number : Number(number.toPrecision(4))));
  return value
    .split(' ')
    .map((part) => (Number.isFinite(Number(part)) ? round(Number(part)) : part))
    .join(' ');
}

function tenths(value: number): number {
  return Number(value.toFixed(1));
}
