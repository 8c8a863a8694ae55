// Says why a decoder gave up. A file is called damaged only on evidence.
import { messageOf } from '../basics/errors.ts';
import { isOutOfMemory, Unreadable } from '../basics/unreadable.ts';
import type { Format } from '../model/picture.ts';
import { boxesOf, chunksOf } from './containers.ts';
import { Tiff } from './tiff.ts';

const UNSUPPORTED = /support|not configured|not implemented/i;
const DAMAGE =
  /truncat|premature|unexpected end|end of (file|data|stream)|too short|not enough (\w+ )?data|insufficient|corrupt|checksum|\bcrc\b|read error|invalid (frame data|distance|code|block|stored|literal|bit length|window)|incorrect (data|header) check|bad (adaptive|huffman)|decoding error|bogus/i;
const MAX_DETAIL = 120;

export function explain(error: unknown, bytes: Buffer, format: Format): Unreadable {
  if (error instanceof Unreadable) return error;
  const message = messageOf(error).trim();
  if (isOutOfMemory(message)) return new Unreadable({ code: 'out-of-memory' }, { cause: error });
  // The first line of wasm-vips says only which call failed.
  const lines = message.split('\n');
  const detail = (lines[1] ?? lines[0]).replace(/^(\w+: )+/, '').slice(0, MAX_DETAIL);
  const isDamaged = isCutOff(bytes, format) || (DAMAGE.test(message) && !UNSUPPORTED.test(message));
  return new Unreadable({ code: isDamaged ? 'damaged' : 'unsupported', format, detail }, { cause: error });
}

/** Whether the file ends before its own structure does. */
export function isCutOff(bytes: Buffer, format: Format): boolean {
  switch (format) {
    case 'png':
      return chunksOf(bytes, format).at(-1)?.type !== 'IEND';
    case 'webp':
      return 8 + bytes.readUInt32LE(4) > bytes.length;
    case 'bmp':
      return bytes.readUInt32LE(2) > bytes.length;
    case 'gif':
      return bytes.toString('latin1', bytes.length - 2) !== '\0;';
    case 'tiff':
      return new Tiff(bytes).isCutOff();
    case 'avif':
    case 'heic':
    case 'jxl':
      // Data that was appended can pass for a box that is cut off.
      return boxesOf(bytes).some(({ type, cutOff }) => cutOff && /^(mdat|meta|jxl[cp])$/.test(type));
    default:
      return false;
  }
}
