// Dates in EXIF's, XMP's and IPTC's forms, as ISO 8601.

const DATE = /^(\d{4})(?:[:/-]?(\d\d)(?:[:/-]?(\d\d))?)?(?:[ T](.*))?$/;
const TIME = /^(\d\d):?(\d\d)(?::?(\d\d))?(?:\.(\d+))? ?(Z|[+-]\d\d:?\d\d)?$/;
/** The first photograph, and a year that only a broken clock shows. */
const YEARS = { first: '1826', last: '2199' };

export interface TaggedDate {
  /** `2024-05-17`, or only `2024-05` or `2024`. */
  day: string;
  /** `14:03:09`, or `14:03:09.250`. */
  time?: string;
  /** `+02:00`. */
  zone?: string;
}

/** Undefined for a date that no clock shows, such as all zeros. EXIF has the fraction and the zone in tags apart. */
export function parseDate(text: string, subSeconds = '', offset = ''): TaggedDate | undefined {
  const [, year, month, date, clock = ''] = DATE.exec(text) ?? [];
  if (!year || year < YEARS.first || year > YEARS.last) return undefined;
  // IPTC writes a month or a day that is not known as zeros.
  const day = [year, month, date].join('-').replace(/(-(00)?)+$/, '');
  const parts = TIME.exec(clock);
  if (!parts) return /\d/.test(clock) || !isReal(day) ? undefined : { day };
  const [, hour, minute, second = '00', fraction = /^\d+/.exec(subSeconds)?.[0], zone = offset] = parts;
  const time = `${hour}:${minute}:${second}`;
  if (!isReal(`${day}T${time}`) || `${day}T${time}` === '1970-01-01T00:00:00') return undefined;
  return {
    day,
    time: fraction ? `${time}.${fraction.padEnd(3, '0').slice(0, 3)}` : time,
    zone: zone === 'Z' ? '+00:00' : /^([+-]\d\d):?(\d\d)$/.exec(zone)?.slice(1).join(':'),
  };
}

export function isoDate({ day, time, zone = '' }: TaggedDate): string {
  return time ? `${day}T${time}${zone}` : day;
}

function isReal(date: string): boolean {
  return new Date(date.includes('T') ? `${date}Z` : date).toJSON()?.startsWith(date) ?? false;
}
