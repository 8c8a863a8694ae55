// What is shown of a photo's tags, and what they say of where the file came from.
import type { Facts, Metadata, Size } from '../../model/picture.ts';
import { parseDate } from './dates.ts';
import type { Tag } from './tag.ts';

const MAX_TEXT = 2000;
const EDITORS =
  /adobe|photoshop|lightroom|gimp|capture ?(one|nx|editor)|nx studio|viewnx|darktable|rawtherapee|affinity|pixelmator|luminar|dxo|snapseed|picasa|photos\b|photo (editor|gallery|viewer|professional)|iphoto|aperture|quicktime|acd ?(see|systems)|paint|irfanview|faststone|xnview|digikam|shotwell|magick|silkypix|instagram|vsco/i;
const DEVELOPED = /^(xmpMM:History|photoshop:History|crs:|darktable:history)/;

export class TagSummary {
  readonly #byName: Map<string, Tag[]>;

  constructor(tags: Tag[]) {
    this.#byName = Map.groupBy(tags, ({ name }) => name);
  }

  metadata(): Metadata {
    const dates = this.#all('exif:DateTimeOriginal', 'xmp:CreateDate').flatMap((date) => parseDate(date) ?? []);
    const timed = dates.find(({ time }) => time);
    const [latitude, longitude] = this.#first('exif:GPSLatitude')?.split(',').map(Number) ?? [];
    const keywords = new Set(this.#all('dc:subject'));
    const stars = this.#number('xmp:Rating');
    // A scan's own date must not displace the day that someone gave the picture.
    const isTimed = timed && timed.day.startsWith(dates[0].day);
    const all: Metadata = {
      takenAt: isTimed ? `${timed.day}T${timed.time}` : undefined,
      takenOn: isTimed ? undefined : dates[0]?.day,
      camera: this.#camera(),
      lens: this.#first('exif.LensModel'),
      exposure: this.#exposure(),
      place: latitude === undefined ? undefined : { latitude, longitude },
      // -1 is rejected.
      rating: Math.abs(stars) <= 5 ? stars : undefined,
      caption: this.#first('dc:description', 'dc:title', 'photoshop:Headline', 'exif:UserComment'),
      keywords: keywords.size ? [...keywords] : undefined,
      creator: this.#first('dc:creator'),
      software: this.#first('exif.Software'),
    };
    return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
  }

  orientation(): number {
    const orientation = this.#number('exif.Orientation');
    return Number.isInteger(orientation) && orientation >= 1 && orientation <= 8 ? orientation : 1;
  }

  /** Of a picture of `size`. Tools that resize often keep the camera's tags, and with them its size. */
  origin(size: Size): Pick<Facts, 'fromCamera' | 'edited' | 'statedSize'> {
    const [width, height] = [this.#number('exif.PixelXDimension'), this.#number('exif.PixelYDimension')];
    const isStated = width > 0 && height > 0;
    const edited =
      this.#all('exif.Software').some((name) => EDITORS.test(name)) ||
      [...this.#byName.keys()].some((name) => DEVELOPED.test(name));
    const isResized = isStated && width * height !== size.width * size.height;
    return {
      fromCamera: this.#byName.has('exif.MakerNote') && !edited && !isResized,
      ...(edited && { edited }),
      ...(isStated && { statedSize: { width, height } }),
    };
  }

  #all(...names: string[]): string[] {
    return names.flatMap((name) => this.#byName.get(name) ?? []).map(({ value }) => value.slice(0, MAX_TEXT));
  }

  #first(...names: string[]): string | undefined {
    return this.#all(...names)[0];
  }

  #number(name: string): number {
    return parseFloat(this.#first(name) ?? '');
  }

  #camera(): string | undefined {
    const [make, model] = [this.#first('exif.Make'), this.#first('exif.Model')];
    const brand = make?.split(/[ ,]/)[0];
    if (!brand || !model) return model ?? make;
    return model.toLowerCase().includes(brand.toLowerCase()) ? model : `${brand} ${model}`;
  }

  #exposure(): string | undefined {
    const short = (value: number): number => Number(value.toFixed(1));
    const parts: [string, (value: number) => string][] = [
      ['exif.ExposureTime', (time) => `${time < 0.3 ? `1/${Math.round(1 / time)}` : short(time)} s`],
      ['exif.FNumber', (aperture) => `f/${short(aperture)}`],
      ['exif.ISO', (speed) => `ISO ${speed}`],
      ['exif.FocalLength', (length) => `${short(length)} mm`],
    ];
    const known = parts.filter(([name]) => this.#number(name) > 0);
    return known.map(([name, describe]) => describe(this.#number(name))).join(', ') || undefined;
  }
}
