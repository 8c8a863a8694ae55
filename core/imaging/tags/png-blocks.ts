// The parts of a PNG that are not its picture.
import { inflateSync } from 'node:zlib';
import { chunksOf, type Chunk } from '../containers.ts';
import type { Block } from './tag.ts';

/** Pixels, colour, resolution, animation, the time of saving, and Apple's and ImageMagick's notes on the layout. */
const ENCODING =
  /^(IHDR|PLTE|IDAT|IEND|tRNS|gAMA|cHRM|sRGB|iCCP|cICP|mDC[Vv]|cLL[Ii]|sBIT|bKGD|pHYs|oFFs|hIST|sPLT|acTL|fcTL|fdAT|tIME|iDOT|vpAg|caNv|orNT)$/;
/** ImageMagick and others keep a JPEG's blocks as text, in hexadecimal, under these names. */
const RAW_PROFILES: Record<string, Block['kind'] | undefined> = {
  exif: 'exif',
  app1: 'exif',
  xmp: 'xmp',
  iptc: 'iptc',
  '8bim': 'photoshop',
};
const MAX_TEXT_BYTES = 16e6;

export function pngBlocks(bytes: Buffer): Block[] {
  const chunks = chunksOf(bytes, 'png');
  const blocks = chunks.flatMap((chunk): Block | Block[] => {
    if (ENCODING.test(chunk.type)) return [];
    if (/^eXIf$/i.test(chunk.type)) return { kind: 'exif', bytes: withoutLabel(chunk.body) };
    return (/^(tEXt|zTXt|iTXt)$/.test(chunk.type) && textBlocks(chunk)) || { kind: 'unknown', bytes: chunk.body };
  });
  // ImageMagick repeats each EXIF tag and XMP property as text.
  const isRepeated = ({ name = '' }: Block): boolean =>
    name.includes(':') &&
    blocks.some(({ kind, bytes: other }) =>
      name.startsWith('png.exif:') ? kind === 'exif' : kind === 'xmp' && other.includes(name.replace(/^png\./, '')),
    );
  return [
    ...blocks.filter((block) => !isRepeated(block)),
    { kind: 'appended', bytes: bytes.subarray(chunks.at(-1)?.end) },
  ];
}

/** An EXIF block outside a JPEG should begin with its TIFF header, but often has the JPEG's label still. */
export function withoutLabel(exif: Buffer): Buffer {
  return exif.toString('latin1', 0, 4) === 'Exif' ? exif.subarray(6) : exif;
}

/** Undefined if the text can't be unpacked. */
function textBlocks({ type, body }: Chunk): Block[] | undefined {
  const after = (from: number): number => body.indexOf(0, from) + 1;
  const keyEnd = after(0);
  const key = body.toString('latin1', 0, keyEnd - 1);
  // An international text has two flags, a language and a translated key before it.
  let bytes = body.subarray({ zTXt: keyEnd + 1, iTXt: after(after(keyEnd + 2)) }[type] ?? keyEnd);
  try {
    if (type === 'zTXt' || (type === 'iTXt' && body[keyEnd])) {
      bytes = inflateSync(bytes, { maxOutputLength: MAX_TEXT_BYTES });
    }
  } catch {
    return undefined;
  }
  if (key === 'XML:com.adobe.xmp') return [{ kind: 'xmp', bytes }];
  if (/^comment$/i.test(key)) return [{ kind: 'comment', bytes }];
  const profile = /^Raw profile type (.+)/.exec(key)?.[1].toLowerCase();
  if (!profile)
    return [{ kind: 'text', name: /^(xmp|xmpMM|dc|aux|crs|photoshop):/.test(key) ? key : `png.${key}`, bytes }];
  // Its name and its length come first, each on a line.
  const [, , ...lines] = bytes.toString('latin1').trim().split(/\s+/);
  const data = Buffer.from(lines.join(''), 'hex');
  if (data.length * 2 !== lines.join('').length) return undefined;
  return /^ic[cm]$/.test(profile) ? [] : [{ kind: RAW_PROFILES[profile] ?? 'unknown', bytes: withoutLabel(data) }];
}
