import { encodeJpeg, resize, type Pixels, type Rectangle, type Size } from '../../core/imaging/index.ts';
import { orient } from '../../core/imaging/resize.ts';
import { imageOf, withVips, type Image, type VipsLibrary } from '../../core/imaging/vips.ts';

/** Numbers in [0, 1), the same for the same seed. */
export function random(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

const CANVAS = { width: 1280, height: 960 };

/** Shaded, overlapping shapes of every size, whose statistics are near a photo's. Any size shows the same scene. */
export function scene(seed: number, size: Size = { width: 640, height: 480 }): Pixels {
  const next = random(seed);
  const { width, height } = CANVAS;
  const wash = { width: 4, height: 3, data: Uint8Array.from({ length: 36 }, () => 40 + 175 * next()) };
  const { data } = resize(wash, CANVAS);
  const paint = new Uint8ClampedArray(data.buffer);
  const palette = Array.from({ length: 5 }, () => [next(), next(), next()].map((part) => 120 * (part - 0.5)));
  for (let shape = 0; shape < 900; shape++) {
    const radius = 220 / (shape + 1) ** 0.48;
    const [centreX, centreY, angle, slim] = [next() * width, next() * height, next() * Math.PI, 1 + 2 * next()];
    const [cos, sin] = [Math.cos(angle) / radius, Math.sin(angle) / radius];
    const [tone, shading, outline] = [25 + 205 * next(), 80 * (next() - 0.5), Math.floor(3 * next())];
    const [red, green, blue] = palette[Math.floor(next() * palette.length)];
    const reach = 1.42 * radius;
    for (let y = Math.max(0, Math.ceil(centreY - reach)); y < Math.min(height, centreY + reach); y++) {
      for (let x = Math.max(0, Math.ceil(centreX - reach)); x < Math.min(width, centreX + reach); x++) {
        const u = (x - centreX) * cos + (y - centreY) * sin;
        const v = Math.abs((y - centreY) * cos - (x - centreX) * sin) * slim;
        const edge = outline === 0 ? u * u + v * v : Math.max(Math.abs(u), outline === 1 ? v : 2 * v + u);
        if (edge > 1) continue;
        const [at, light] = [3 * (y * width + x), tone + shading * u];
        paint[at] = light + red;
        paint[at + 1] = light + green;
        paint[at + 2] = light + blue;
      }
    }
  }
  return resize({ ...CANVAS, data }, size);
}

/** Hands `pixels` to wasm-vips, to be saved in any format. */
export function saved(pixels: Pixels, save: (image: Image, vips: VipsLibrary) => Uint8Array) {
  return withVips((vips) => save(imageOf(vips, pixels), vips));
}

/** EXIF tags by their standard names: `{ DateTimeOriginal: '2024:05:17 14:03:09', Model: 'X100', Orientation: 6 }`. */
export type Exif = Record<string, string | number>;

const MAIN_TAGS = /^(Make|Model|Software|Artist|Copyright|ImageDescription|DateTime)$/;

export function withExif(image: Image, exif: Exif) {
  const tagged = image.copy();
  for (const [name, value] of Object.entries(exif)) {
    const directory = MAIN_TAGS.test(name) ? 0 : name.startsWith('GPS') ? 3 : 2;
    if (name === 'Orientation') tagged.setInt('orientation', Number(value));
    else tagged.setString(`exif-ifd${directory}-${name}`, String(value));
  }
  return tagged;
}

export function jpeg(pixels: Pixels, { quality = 90, exif }: { quality?: number; exif?: Exif } = {}) {
  if (!exif) return encodeJpeg(pixels, quality);
  return saved(pixels, (image) => withExif(image, exif).jpegsaveBuffer({ Q: quality }));
}

export function png(pixels: Pixels) {
  return saved(pixels, (image) => image.pngsaveBuffer({ compression: 1, keep: 'none' }));
}

export function crop(pixels: Pixels, rectangle: Rectangle) {
  return resize(pixels, { width: Math.round(rectangle.width), height: Math.round(rectangle.height) }, rectangle);
}

export function mirror(pixels: Pixels) {
  return orient(pixels, 2);
}

/** A quarter turn clockwise. */
export function turn(pixels: Pixels) {
  return orient(pixels, 6);
}
