import type { ExpandedTags } from 'exifreader';
import type { Facts, Metadata, Size } from '../model/picture.ts';

type Origin = Pick<Facts, 'fromCamera' | 'edited' | 'statedSize'>;

export interface Tags {
  metadata: Metadata;
  orientation: number;
  origin: Origin;
}

interface Tag {
  value?: unknown;
  description?: unknown;
}

/** By group and name, such as `exif.Model`. */
type TagMap = Map<string, Tag>;

const GROUPS = ['exif', 'xmp', 'iptc', 'gps', 'pngText'] as const;
const MAX_TEXT = 2000;

/** What cameras write where a person has written nothing. */
const FILLER =
  /^(([\w.]+ ){0,3}digital (still )?camera|sony dsc|<(samsung|kenox|digimax).*>|minolta dsc|exif_jpeg_\w+|dcim[\\/].*|default|unknown|undefined|untitled|none|n\/a|[\W_0]*)$/i;
const EDITORS =
  /adobe|photoshop|lightroom|gimp|capture ?(one|nx|editor)|nx studio|viewnx|darktable|rawtherapee|affinity|pixelmator|luminar|dxo|snapseed|picasa|photos\b|photo (editor|gallery|viewer|professional)|iphoto|aperture|quicktime|acd ?(see|systems)|paint|irfanview|faststone|xnview|digikam|shotwell|magick|silkypix|instagram|vsco/i;

async function parse(parts: Buffer[]): Promise<TagMap> {
  const tags: TagMap = new Map();
  for (const part of parts) {
    const { default: reader } = await import('exifreader');
    let groups: ExpandedTags;
    try {
      const includeTags = { exif: true, xmp: true, iptc: true, gps: true, png: true } as const;
      groups = await reader.load(part, { expanded: true, async: true, includeTags });
    } catch {
      continue; // tags that can't be read don't spoil the picture
    }
    for (const group of GROUPS) {
      for (const [name, tag] of Object.entries(groups[group] ?? {})) {
        if (!tags.has(`${group}.${name}`)) tags.set(`${group}.${name}`, group === 'gps' ? { value: tag } : tag);
      }
    }
  }
  return tags;
}

function clean(text: unknown): string | undefined {
  if (typeof text !== 'string') return undefined;
  const plain = text.split('\0')[0].trim().slice(0, MAX_TEXT);
  // `\W` would take whole scripts for filler, so the pattern is tried on plain ASCII alone.
  return !plain || (/^[ -~\s]*$/.test(plain) && FILLER.test(plain)) ? undefined : plain;
}

/** A comment's first eight bytes name its encoding. */
function commentOf(tag: Tag | undefined): string | undefined {
  if (!Array.isArray(tag?.value)) return undefined;
  const bytes = Buffer.from(tag.value as number[]);
  const [code, body] = [bytes.toString('latin1', 0, 5), bytes.subarray(8)];
  if (code === 'ASCII') return clean(body.toString());
  const zerosAt = (parity: number): number => body.filter((byte, at) => !byte && at % 2 === parity).length;
  return code === 'UNICO'
    ? clean(new TextDecoder(zerosAt(0) > zerosAt(1) ? 'utf-16be' : 'utf-16le').decode(body))
    : undefined;
}

/** Takes EXIF's and XMP's forms, and drops any zone. Undefined for a time that no clock shows, such as all zeros. */
export function captureTime(text = '', subSeconds = ''): string | undefined {
  const parts = /^(\d{4})[:/-](\d\d)[:/-](\d\d)[ T](\d\d):(\d\d)(?::(\d\d))?(?:\.(\d+))?/.exec(text);
  if (!parts) return undefined;
  const [, year, month, day, hour, minute, second = '00', fraction = /^\d+/.exec(subSeconds.trim())?.[0]] = parts;
  const time = `${year}-${month}-${day}T${hour}:${minute}:${second}`;
  const isReal = new Date(`${time}Z`).toJSON()?.startsWith(time) && year >= '1826' && year < '2200';
  if (!isReal || time === '1970-01-01T00:00:00') return undefined;
  return fraction ? `${time}.${fraction.padEnd(3, '0').slice(0, 3)}` : time;
}

class TagReader {
  private readonly tags: TagMap;

  constructor(tags: TagMap) {
    this.tags = tags;
  }

  /** The first of these tags that says something. */
  text(...names: string[]): string | undefined {
    return names.flatMap((name) => this.list(name))[0];
  }

  /** A repeated tag or an XMP array gives several. */
  list(name: string): string[] {
    const tag = this.tags.get(name);
    const items = Array.isArray(tag) ? tag : name.startsWith('xmp') && Array.isArray(tag?.value) ? tag.value : [tag];
    return items.flatMap((item?: Tag) => clean(item?.description) ?? []);
  }

  /** Digits, which may all be zeros. */
  digits(name: string): string {
    return String(this.tags.get(name)?.description ?? '');
  }

  number(name: string): number {
    const [first, second] = [this.tags.get(name)?.value].flat().map(Number);
    return /Time|FNumber|Focal/.test(name) ? first / second : first;
  }

  takenAt(): string | undefined {
    return (
      captureTime(this.text('exif.DateTimeOriginal'), this.digits('exif.SubSecTimeOriginal')) ??
      captureTime(this.text('xmp.DateTimeOriginal', 'xmp.DateCreated')) ??
      captureTime(this.text('exif.DateTimeDigitized'), this.digits('exif.SubSecTimeDigitized'))
    );
  }

  camera(): string | undefined {
    const [make, model] = [this.text('exif.Make', 'xmp.Make'), this.text('exif.Model', 'xmp.Model')];
    const brand = make?.split(/[ ,]/)[0];
    if (!brand || !model) return model ?? make;
    return model.toLowerCase().includes(brand.toLowerCase()) ? model : `${brand} ${model}`;
  }

  exposure(): string | undefined {
    const short = (value: number): number => Number(value.toFixed(1));
    const parts: [string, (value: number) => string][] = [
      ['exif.ExposureTime', (time) => `${time < 0.3 ? `1/${Math.round(1 / time)}` : short(time)} s`],
      ['exif.FNumber', (aperture) => `f/${short(aperture)}`],
      ['exif.ISOSpeedRatings', (speed) => `ISO ${speed}`],
      ['exif.FocalLength', (length) => `${short(length)} mm`],
    ];
    const known = parts.filter(([name]) => this.number(name) > 0 && Number.isFinite(this.number(name)));
    return known.map(([name, describe]) => describe(this.number(name))).join(', ') || undefined;
  }

  place(): Metadata['place'] {
    // XMP writes degrees and minutes, as in `48,51.5N`.
    const fromXmp = (name: string): number => {
      const [, degrees, minutes, seconds = 0, side] =
        /^(\d+),([\d.]+)(?:,([\d.]+))?([NSEW])$/.exec(String(this.tags.get(`xmp.GPS${name}`)?.value)) ?? [];
      return (Number(degrees) + Number(minutes) / 60 + Number(seconds) / 3600) * (/[SW]/.test(side) ? -1 : 1);
    };
    const [latitude, longitude] = ['Latitude', 'Longitude'].map((name) =>
      this.tags.has(`gps.${name}`) ? this.number(`gps.${name}`) : fromXmp(name),
    );
    const isReal = Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && (latitude !== 0 || longitude !== 0);
    return isReal ? { latitude, longitude } : undefined;
  }

  metadata(): Metadata {
    const keywords = new Set([
      ...this.list('xmp.subject'),
      ...this.list('iptc.Keywords'),
      ...(this.text('exif.XPKeywords')?.split(/\s*;\s*/) ?? []),
    ]);
    const captions = ['xmp.description', 'iptc.Caption/Abstract', 'exif.ImageDescription', 'exif.XPComment'];
    const titles = ['xmp.title', 'iptc.Headline', 'iptc.Object Name', 'exif.XPTitle'];
    const all: Metadata = {
      takenAt: this.takenAt(),
      camera: this.camera(),
      lens: this.text('exif.LensModel', 'xmp.LensModel', 'xmp.Lens'),
      exposure: this.exposure(),
      place: this.place(),
      // Zero is unrated, and -1 rejected.
      rating: [this.number('xmp.Rating'), this.number('exif.Rating')].find((stars) => stars && Math.abs(stars) <= 5),
      caption:
        this.text(...captions, ...titles, 'pngText.Description', 'pngText.Title') ??
        commentOf(this.tags.get('exif.UserComment')),
      keywords: keywords.size ? [...keywords] : undefined,
      creator: this.text('xmp.creator', 'iptc.By-line', 'exif.Artist', 'exif.XPAuthor', 'pngText.Author'),
      software: this.text('exif.Software', 'xmp.CreatorTool'),
    };
    return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
  }

  /** Tools that resize often keep the camera's tags, and with them its size. */
  origin(size: Size): Origin {
    const [width, height] = [this.number('exif.PixelXDimension'), this.number('exif.PixelYDimension')];
    const isStated = width > 0 && height > 0;
    const edited =
      ['exif.Software', 'xmp.CreatorTool'].some((name) => EDITORS.test(this.text(name) ?? '')) ||
      ['History', 'RawFileName', 'ProcessVersion', 'history_end'].some((name) => this.tags.has(`xmp.${name}`));
    const isResized = isStated && width * height !== size.width * size.height;
    return {
      fromCamera: this.tags.has('exif.MakerNote') && !edited && !isResized,
      ...(edited && { edited }),
      ...(isStated && { statedSize: { width, height } }),
    };
  }
}

/** Of a picture of `size`. Where several parts have a tag, the first counts. */
export async function readTags(parts: Buffer[], size: Size): Promise<Tags> {
  const reader = new TagReader(await parse(parts));
  const orientation = reader.number('exif.Orientation');
  return {
    metadata: reader.metadata(),
    orientation: Number.isInteger(orientation) && orientation >= 1 && orientation <= 8 ? orientation : 1,
    origin: reader.origin(size),
  };
}
