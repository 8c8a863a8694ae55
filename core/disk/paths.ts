// A file's name is bytes, and not always UTF-8. A stored path writes each stray byte as a private-use character,
// U+10FF80 to U+10FFFF, which unlike a lone surrogate survives SQLite and JSON.
import { isUtf8 } from 'node:buffer';
import { realpathSync } from 'node:fs';
import { basename, dirname, extname, join, resolve, sep } from 'node:path';

/** The hidden folder, inside an added one, that holds what clean-ups took from it. */
export const RECENTLY_REMOVED = '.Twinlens Recently Removed';

/** The name of the folder that one clean-up fills: its time, and a random number. */
export const BIN_NAME = /^\d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d [\da-f]{8}$/;

const ESCAPE_BASE = 0x10ff00;
const ESCAPED_BYTE = /[\u{10ff80}-\u{10ffff}]/u;

/** What to hand to `node:fs` for a stored path. */
export function onDisk(path: string): string | Buffer {
  if (!ESCAPED_BYTE.test(path)) return path;
  return Buffer.concat(
    [...path].map((character) =>
      ESCAPED_BYTE.test(character)
        ? Buffer.of((character.codePointAt(0) as number) - ESCAPE_BASE)
        : Buffer.from(character),
    ),
  );
}

/** The stored form of a name or a path that `node:fs` gave as bytes. */
export function fromDisk(bytes: Buffer): string {
  const isText = (part: Buffer): boolean => isUtf8(part) && !ESCAPED_BYTE.test(part.toString());
  if (isText(bytes)) return bytes.toString();
  let path = '';
  for (let at = 0; at < bytes.length;) {
    const length = [1, 2, 3, 4].find((count) => isText(bytes.subarray(at, at + count)));
    path += length ? bytes.toString('utf8', at, at + length) : String.fromCodePoint(ESCAPE_BASE + bytes[at]);
    at += length ?? 1;
  }
  return path;
}

/** The system's own way fails on some virtual drives (nodejs/node#6861). Node's follows the links one by one. */
export function realPathSync(path: string): string {
  try {
    return fromDisk(realpathSync.native(onDisk(path), 'buffer'));
  } catch {
    return fromDisk(realpathSync(onDisk(path), 'buffer'));
  }
}

/** The one spelling of a path that the user gave: absolute, and through no link, as far as it exists. */
export function canonical(path: string): string {
  const absolute = resolve(path);
  try {
    // Resolved again, so that a share's root ends in a separator, as `dirname` gives it.
    return resolve(realPathSync(absolute));
  } catch {
    return absolute === dirname(absolute) ? absolute : join(canonical(dirname(absolute)), basename(absolute));
  }
}

export function withoutExtension(path: string): string {
  return path.slice(0, path.length - extname(path).length);
}

/** What every path below the folder begins with. */
export function prefixOf(folder: string): string {
  return folder.endsWith(sep) ? folder : folder + sep;
}

/** Whether the path is the folder or lies below it. Both are absolute and normalised. */
export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(prefixOf(folder));
}
