// What people do to photos, and the pictures that only look like duplicates.
import { seededRandom } from '../../core/basics/random.ts';
import { resize, type Pixels, type Rectangle } from '../../core/imaging/index.ts';
import { imageOf, pixelsOf, withVips } from '../../core/imaging/vips.ts';
import { warp } from '../../core/matching/measure/blocks.ts';

type Colour = [number, number, number];

export function blank(width: number, height: number, colour: Colour): Pixels {
  return { width, height, data: new Uint8Array(width * height * 3).map((_, at) => colour[at % 3]) };
}

export function pasted(base: Pixels, part: Pixels, x: number, y: number): Pixels {
  const data = base.data.slice();
  for (let row = 0; row < part.height; row++) {
    data.set(part.data.subarray(row * part.width * 3, (row + 1) * part.width * 3), ((y + row) * base.width + x) * 3);
  }
  return { ...base, data };
}

function filled(base: Pixels, { x, y, width, height }: Rectangle, colour: Colour) {
  return pasted(base, blank(width, height, colour), x, y);
}

export function toned(pixels: Pixels, tone: (value: number, at: number) => number): Pixels {
  const data = new Uint8Array(pixels.data.length);
  for (let at = 0; at < data.length; at++) data[at] = Math.max(0, Math.min(255, Math.round(tone(pixels.data[at], at))));
  return { ...pixels, data };
}

export const shrunk = (pixels: Pixels, factor: number) =>
  resize(pixels, { width: Math.round(pixels.width * factor), height: Math.round(pixels.height * factor) });

export const graded = (pixels: Pixels) =>
  toned(pixels, (value, at) => 255 * (value / 255) ** 0.7 * (1.08 - 0.08 * (at % 3)));

export const blackAndWhite = (pixels: Pixels) => toned(pixels, (_, at) => pixels.data[at - (at % 3) + 1]);

/** A sensor's noise, the same in all three channels. */
export function grainy(pixels: Pixels, seed: number, strength = 12) {
  const random = seededRandom(seed);
  let noise = 0;
  return toned(pixels, (value, at) => value + (at % 3 ? noise : (noise = (random() - 0.5) * strength)));
}

export function straightened(pixels: Pixels) {
  const [cos, sin, aspect] = [0.8 * Math.cos(0.08), 0.8 * Math.sin(0.08), pixels.width / pixels.height];
  const [b, c] = [sin * aspect, -sin / aspect];
  const size = { width: Math.round(pixels.width * 0.8), height: Math.round(pixels.height * 0.8) };
  return warp(pixels, [cos, b, c, cos, (1 - cos - c) / 2, (1 - b - cos) / 2], size);
}

export function framed(pixels: Pixels) {
  return pasted(blank(pixels.width + 96, pixels.height + 96, [255, 255, 255]), pixels, 48, 48);
}

/** Each character is a pattern of 3x5 dots of its own. */
export function written(
  base: Pixels,
  text: string,
  x: number,
  y: number,
  dot: number,
  colour: Colour = [0, 0, 0],
): Pixels {
  const data = base.data.slice();
  [...text].forEach((character, place) => {
    const random = seededRandom(character.charCodeAt(0));
    for (let cell = 0; cell < 15; cell++) {
      if (character === ' ' || random() < 0.45) continue;
      for (let pixel = 0; pixel < dot * dot; pixel++) {
        const column = x + (place * 4 + (cell % 3)) * dot + (pixel % dot);
        data.set(colour, ((y + Math.floor(cell / 3) * dot + Math.floor(pixel / dot)) * base.width + column) * 3);
      }
    }
  });
  return { ...base, data };
}

export function watermarked(pixels: Pixels) {
  const top = pixels.height - 70;
  const banner = filled(pixels, { x: 16, y: top, width: 340, height: 54 }, [30, 30, 30]);
  return written(banner, 'Example Studio', 24, top + 12, 6, [255, 255, 255]);
}

function phoneScreen() {
  const bar = filled(blank(540, 1100, [255, 255, 255]), { x: 0, y: 0, width: 540, height: 120 }, [20, 90, 160]);
  return written(written(bar, 'Back to album  Share', 24, 50, 6, [255, 255, 255]), 'Home Search Profile', 36, 1040, 6);
}

export const screenshot = (pixels: Pixels) => pasted(phoneScreen(), shrunk(pixels, 540 / pixels.width), 0, 350);

export function chat(lines: string[]) {
  return lines.reduce((screen, line, row) => {
    const bubble = { x: row % 2 ? 20 : 120, y: 160 + row * 130, width: 400, height: 90 };
    return written(filled(screen, bubble, [225, 240, 225]), line, bubble.x + 20, bubble.y + 32, 5);
  }, phoneScreen());
}

export function form(figures: string[]) {
  const page = written(blank(800, 1100, [250, 249, 244]), 'WATER COMPANY', 60, 60, 9);
  return figures.reduce((sheet, figure, row) => {
    const ruled = filled(sheet, { x: 60, y: 250 + row * 110, width: 680, height: 3 }, [0, 0, 0]);
    return written(written(ruled, `Charge number ${row}`, 70, 290 + row * 110, 4), figure, 620, 290 + row * 110, 4);
  }, page);
}

/** Through a Gaussian of this radius. */
export const softened = (pixels: Pixels, sigma: number) =>
  withVips((vips) =>
    pixelsOf(imageOf(vips, pixels).gaussblur(sigma, { min_ampl: 0.02, precision: 'float' }).rint().cast('uchar')),
  );

/** An unsharp mask. */
export async function sharpened(pixels: Pixels, amount: number) {
  const { data: soft } = await softened(pixels, 1);
  return toned(pixels, (value, at) => value + amount * (value - soft[at]));
}

/** The square of this side with the most contrast, among some. */
function busySpot(pixels: Pixels, side: number): Rectangle {
  const random = seededRandom(side);
  const spots = Array.from({ length: 50 }, () => {
    const [x, y] = [pixels.width, pixels.height].map((length) => Math.floor(random() * (length - side)));
    const spot = { x, y, width: side, height: side };
    const greens = resize(pixels, spot, spot).data.filter((_, at) => at % 3 === 1);
    return { spot, contrast: Math.max(...greens) - Math.min(...greens) };
  });
  return spots.sort((a, b) => b.contrast - a.contrast)[0].spot;
}

/** One busy spot is reduced to this many pixels a side: 1 heals it, and a few blur it. */
export function retouched(pixels: Pixels, side: number, left = 1) {
  const spot = busySpot(pixels, side);
  return pasted(pixels, resize(resize(pixels, { width: left, height: left }, spot), spot), spot.x, spot.y);
}
