import { messageOf, UserError } from '../errors.ts';
import { sniff } from './formats.ts';
import { checkSize } from './limits.ts';
import { orient, resize } from './resize.ts';
import { fitArea, orientedSize } from './sizes.ts';
import type { Facts, Pixels, Size } from './types.ts';
import { withVips } from './vips.ts';

const PREVIEW_AREA = 500 * 375;

export async function readFacts(bytes: Uint8Array): Promise<Facts> {
  const format = sniff(bytes);
  if (!format) throw new UserError(bytes.length ? 'The file is not a picture' : 'The file is empty');
  return withVips((vips) => {
    const image = vips.Image.newFromBuffer(bytes);
    checkSize(image);
    const orientation = image.getTypeof('orientation') ? image.getInt('orientation') : 1;
    return {
      ...orientedSize(image, orientation),
      format,
      bytes: bytes.length,
      bitDepth: image.format === 'uchar' ? 8 : 16,
      frames: 1,
      extras: [],
      lossless: format === 'png',
      damaged: false,
      fromCamera: false,
      orientation,
      metadata: {},
    };
  }).catch(refuse);
}

function refuse(error: unknown): never {
  throw error instanceof UserError ? error : new UserError(`The picture is damaged: ${messageOf(error)}`);
}

export async function decodeAt(bytes: Uint8Array, size: Size): Promise<Pixels> {
  const facts = await readFacts(bytes);
  const shrink = [8, 4, 2].find((by) => facts.format === 'jpeg' && facts.width / by >= size.width) ?? 1;
  const pixels = await withVips((vips) => {
    let image = vips.Image.newFromBuffer(bytes, shrink > 1 ? `shrink=${shrink}` : '').colourspace('srgb');
    if (image.hasAlpha()) image = image.flatten({ background: [255, 255, 255] });
    return { width: image.width, height: image.height, data: image.writeToMemory() as Uint8Array };
  }).catch(refuse);
  return orient(resize(pixels, orientedSize(size, facts.orientation)), facts.orientation);
}

export async function decodePreview(bytes: Uint8Array): Promise<{ facts: Facts; pixels: Pixels }> {
  const facts = await readFacts(bytes);
  return { facts, pixels: await decodeAt(bytes, fitArea(facts, PREVIEW_AREA)) };
}

export async function decodeThumbnail(jpeg: Uint8Array): Promise<Pixels> {
  return decodeAt(jpeg, await readFacts(jpeg));
}
