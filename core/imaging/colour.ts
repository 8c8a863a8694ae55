import { hash } from 'node:crypto';
import type { Pixels } from '../model/picture.ts';
import { MatrixProfile } from './matrix-profile.ts';
import { imageOf, pixelsOf, withVips, type Image, type VipsLibrary } from './vips.ts';

/** HEIC and AVIF files may name their colour space by the numbers of ITU-T H.273, in place of a profile. */
export interface CodePoints {
  primaries: number;
  transfer: number;
}

export type ColourSpace = Buffer | CodePoints | undefined;

/** From linear BT.2020 (9) and Display P3 (12) to linear sRGB. */
const PRIMARIES: Record<number, number[] | undefined> = {
  9: [1.6605, -0.5876, -0.0728, -0.1246, 1.1329, -0.0083, -0.0182, -0.1006, 1.1187],
  12: [1.2249, -0.2249, 0, -0.0421, 1.0421, 0, -0.0196, -0.0786, 1.0983],
};

/** From a PQ (16) or HLG (18) signal to light, with diffuse white at 1 (ITU-R BT.2100 and BT.2408). */
const HDR_TRANSFERS: Record<number, ((signal: number) => number) | undefined> = {
  16: (signal) => {
    const root = signal ** (1 / 78.84375);
    return (Math.max(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578125) * (10_000 / 203);
  },
  18: (signal) =>
    (signal <= 0.5 ? signal ** 2 / 3 : (Math.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12) / 0.265,
};

/** Leaves the lower half alone, and bends all that is brighter into the rest. */
function rollOff(light: number): number {
  return light < 0.5 ? light : 1 - 0.25 / light;
}

function fromCodePoints(vips: VipsLibrary, image: Image, { primaries, transfer }: CodePoints): Image {
  const [matrix, hdr] = [PRIMARIES[primaries], HDR_TRANSFERS[transfer]];
  if (!matrix && !hdr) return image;
  const colours = image.extractBand(0, { n: 3 });
  const curve = hdr && Float32Array.from({ length: 256 }, (_, level) => rollOff(hdr(level / 255)));
  let light = curve
    ? colours.maplut(vips.Image.newFromMemory(curve, 256, 1, 1, vips.BandFormat.float))
    : colours.sRGB2scRGB();
  if (matrix) light = light.recomb(vips.Image.newMatrix(3, 3, matrix));
  const converted = light.copy({ interpretation: 'scrgb' }).scRGB2sRGB();
  return image.hasAlpha() ? converted.bandjoin(image.extractBand(3)) : converted;
}

function withProfile(image: Image, profile: Buffer): Image {
  const grey = profile.toString('latin1', 16, 20) === 'GRAY' && image.bands === 3;
  const tagged = (grey ? image.extractBand(0) : image).copy(grey ? { interpretation: 'b-w' } : {});
  tagged.setBlob('icc-profile-data', profile);
  return tagged;
}

/** To 8-bit sRGB, keeping any alpha. A profile that is broken or doesn't fit the picture is ignored, as viewers do. */
export function imageInSrgb(vips: VipsLibrary, image: Image, space: ColourSpace): Image {
  if (!space) return image.colourspace('srgb');
  if ('primaries' in space) return fromCodePoints(vips, image.colourspace('srgb'), space);
  if (image.format === 'float') return image.colourspace('srgb');
  try {
    return withProfile(image, space).iccTransform('srgb', { embedded: true, depth: 8 });
  } catch {
    return image.colourspace('srgb');
  }
}

const LEVELS = [0, 20, 70, 128, 200, 255];
const CHART: Pixels = {
  width: LEVELS.length ** 3,
  height: 1,
  data: Uint8Array.from(LEVELS.flatMap((r) => LEVELS.flatMap((g) => LEVELS.flatMap((b) => [r, g, b])))),
};

const NAME_LENGTH = 8;

async function convert(pixels: Pixels, space: ColourSpace): Promise<Pixels> {
  const simple = Buffer.isBuffer(space) ? MatrixProfile.read(space) : undefined;
  return simple?.toSrgb(pixels) ?? withVips((vips) => pixelsOf(imageInSrgb(vips, imageOf(vips, pixels), space)));
}

const names = new Map<string, string | undefined>();

/**
 * The same for spaces that give the same colours, and undefined for sRGB. Most profiles are sRGB under some name, and
 * trying each once on a chart saves converting all their pictures.
 */
export async function nameOfSpace(space: ColourSpace): Promise<string | undefined> {
  if (!space) return undefined;
  if ('primaries' in space && !(space.primaries in PRIMARIES || space.transfer in HDR_TRANSFERS)) return undefined;
  const key = 'primaries' in space ? JSON.stringify(space) : hash('sha1', space);
  if (!names.has(key)) {
    const { data } = await convert(CHART, space);
    const differs = data.some((level, at) => Math.abs(level - CHART.data[at]) > (CHART.data[at] < 70 ? 6 : 1));
    names.set(key, differs ? hash('sha1', data, 'base64url').slice(0, NAME_LENGTH) : undefined);
  }
  return names.get(key);
}

export async function inSrgb(pixels: Pixels, space: ColourSpace): Promise<Pixels> {
  return (await nameOfSpace(space)) ? convert(pixels, space) : pixels;
}
