// Every pixel of a picture that wasm-vips reads. The rows stream by, so the picture is never held as RGB.
import { createHash } from 'node:crypto';
import { imageInSrgb, type ColourSpace } from '../colour.ts';
import { PlaneWriter, type Planes } from '../planes.ts';
import { WHITE, type Image, type VipsLibrary } from '../vips.ts';

function streamRows(vips: VipsLibrary, image: Image, write: (bytes: Uint8Array) => void): void {
  const target = new vips.TargetCustom();
  target.onWrite = (bytes) => {
    write(bytes);
    return bytes.length;
  };
  image.rawsaveTarget(target);
}

/** In sRGB if `space` says what it is in, and otherwise with its values as they are stored. */
export function planesOfImage(vips: VipsLibrary, image: Image, space: ColourSpace): Planes {
  const rgb = imageInSrgb(vips, image, space);
  const flat = (rgb.hasAlpha() ? rgb.flatten({ background: WHITE }) : rgb).extractBand(0, { n: 3 });
  const all = rgb.hasAlpha() ? flat.bandjoin(rgb.extractBand(rgb.bands - 1)) : flat;
  const writer = new PlaneWriter(all, all.bands);
  streamRows(vips, all, (bytes) => writer.write(bytes));
  return writer.planes;
}

/** Equal for equal values in every band, at their own depth. Grey counts as its RGB, and no alpha as an opaque one. */
export function digestOfImage(vips: VipsLibrary, image: Image): string {
  const space = { 'b-w': 'srgb', grey16: 'rgb16' }[image.interpretation as string];
  const coloured = space ? image.colourspace(space) : image;
  const hash = createHash('sha256').update(`${coloured.width} ${coloured.interpretation} ${coloured.format}`);
  streamRows(vips, coloured.hasAlpha() ? coloured : coloured.addalpha(), (bytes) => hash.update(bytes));
  return hash.digest('hex');
}
