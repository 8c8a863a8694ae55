import type Vips from 'wasm-vips';
import type { Pixels } from '../model/picture.ts';

export type VipsLibrary = Awaited<ReturnType<typeof Vips>>;
export type Image = InstanceType<VipsLibrary['Image']>;

/** The AVIF and JPEG XL codecs are large, and can be linked only at start-up: their files get a library apart. */
const CODECS = { common: [], all: ['vips-heif.wasm', 'vips-jxl.wasm'] };
export type Codecs = keyof typeof CODECS;

/** What the typings of wasm-vips leave out. */
interface Runtime {
  ENV: Record<string, string>;
  setAutoDeleteLater(on: boolean): void;
}

const libraries: Partial<Record<Codecs, Promise<VipsLibrary>>> = {};

async function load(codecs: Codecs): Promise<VipsLibrary> {
  const { default: start } = await import('wasm-vips');
  const vips = await start({
    dynamicLibraries: CODECS[codecs],
    preRun: (module) => {
      const runtime = module as typeof module & Runtime;
      runtime.ENV.VIPS_WARNING = '0'; // decoders warn of harmless faults, and throw for the others
      runtime.setAutoDeleteLater(true);
    },
  });
  vips.concurrency(1);
  vips.Cache.max(0);
  return vips;
}

/** Runs `work`, and frees every image that it made. */
export async function withVips<Result>(
  work: (vips: VipsLibrary) => Result,
  codecs: Codecs = 'common',
): Promise<Result> {
  const vips = await (libraries[codecs] ??= load(codecs));
  try {
    return work(vips);
  } catch (error) {
    // What C++ throws is no `Error`. Its message is a pair of its type and its text.
    const { message } = error as { message?: unknown };
    throw Array.isArray(message) ? new Error(message.at(-1), { cause: error }) : error;
  } finally {
    while (vips.deletionQueue.length) vips.deletionQueue[0].preventAutoDelete().delete();
  }
}

/** Reads the file where it lies: `newFromBuffer` would copy it into the library's memory several times over. */
export function openImage(vips: VipsLibrary, bytes: Uint8Array, options = ''): Image {
  const source = new vips.SourceCustom();
  let at = 0;
  source.onRead = (length) => bytes.subarray(at, (at = Math.min(at + length, bytes.length)));
  source.onSeek = (offset, whence) => (at = Number(offset) + [0, at, bytes.length][whence]);
  return vips.Image.newFromSource(source, options);
}

export const WHITE = [255, 255, 255];

export function imageOf(vips: VipsLibrary, { data, width, height }: Pixels, bands = 3): Image {
  return vips.Image.newFromMemory(data, width, height, bands, vips.BandFormat.uchar).copy({ interpretation: 'srgb' });
}

/** Of an 8-bit sRGB image, which is laid over white if it has transparency. */
export function pixelsOf(image: Image): Pixels {
  const flat = image.hasAlpha() ? image.flatten({ background: WHITE }) : image;
  const rgb = flat.bands > 3 ? flat.extractBand(0, { n: 3 }) : flat;
  return { width: rgb.width, height: rgb.height, data: rgb.writeToMemory() as Uint8Array };
}
