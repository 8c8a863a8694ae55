// What a file's name says about who gave it.
import { basename, dirname, parse } from 'node:path';

/** What file managers, browsers and editors add to a name: `IMG (1)`, `IMG 2`, `IMG~2`, `IMG - Copy`, `IMG-edited`. */
const COPY_MARK =
  /\(\d{1,3}\)|[ ~]\d{1,2}$|(?<!\p{L})(copy|copie|copia|cópia|kopie|kopia|копия|edited)(?!\p{L})|副本|コピー/giu;

/** A sync program's note, which names the user or the computer, and goes on to the end. */
const CONFLICT_NOTE = /\([^)]*conflict.*|[.-]sync-conflict.*|-(DESKTOP|LAPTOP)-.*/i;
/** Eight or more hexadecimal digits, of which one is a number: a hash, or the start of a UUID. */
const HEXADECIMAL = /(?<![\p{L}\d])(?=[a-f]*\d)[\da-f]{8,}(-[\da-f]{4,})*(?![\p{L}\d])/giu;

/** The words in the names that cameras, phones, messengers, browsers and exports make. */
const MACHINE_WORDS = new Set(
  `img image images imagen imagem immagine photo photos foto bild pic pict picture vid video movie mov mvimg mvi dsc
   dscf dscn dcim pxl dji gopr gopro cimg pano panorama burst cover hdr portrait night motion original raw jpg jpeg
   heic png tif tiff screenshot screen shot capture bildschirmfoto whatsapp whats app signal telegram snapchat instagram viber
   received mmexport wechat camera scan scanned document file download unnamed untitled export exported output
   attachment thumb thumbnail preview small medium large scaled resized compressed web full size render edit effects
   enhanced backup duplicate recovered temp tmp new old von スクリーンショット 微信图片 截屏 屏幕截图`.split(/\s+/),
);

/** `beach`, `Beach`, `BeachDay`, `BEACH`, or in a script without case. Random letters are seldom any of these. */
const WORD = /^(\p{Ll}{3,}|(\p{Lu}\p{Ll}{2,})+|\p{Lu}{5,}|[\p{Lo}\p{Lm}\p{M}]{2,})$/u;

/** The folders that systems, phones and exports make. */
const USUAL_FOLDER =
  /^((my |saved )?(pictures|documents)|desktop|downloads|screenshots|camera (roll|uploads)|sent|takeout|archive|(google|icloud) photos|photos from \d{4}|originals|masters|exports|new folder.*|untitled folder.*|\d{3}[A-Z_]{5})$/i;

export function copyMarksIn(path: string): number {
  return parse(path).name.match(COPY_MARK)?.length ?? 0;
}

/** Whether a person typed some of the name, as in `Grandma at 80.jpg` or `IMG_0042 harbour.jpg`. */
export function isNamedByPerson(path: string): boolean {
  const name = parse(path).name.normalize().replace(CONFLICT_NOTE, '').replace(COPY_MARK, ' ');
  return name
    .replace(HEXADECIMAL, ' ')
    .split(/[^\p{L}\p{M}\d]+/u)
    .map((token) => token.replace(/^\d+|\d+$/g, ''))
    .some((word) => WORD.test(word) && !word.split(/(?<=\p{Ll})(?=\p{Lu})/u).every(isMachineWord));
}

/** A file's name without what a program added to it, if a person typed it. */
export function typedName(path: string): string | undefined {
  if (!isNamedByPerson(path)) return undefined;
  const name = parse(path).name.normalize().replace(CONFLICT_NOTE, '');
  return name.replace(/([ _-]*(\(\d{1,3}\)|\b(copy|edited)))+$/i, '').trim();
}

/** The name of a file's folder, if a person made that as an album. */
export function albumName(path: string): string | undefined {
  const name = basename(dirname(path)).normalize();
  return !USUAL_FOLDER.test(name) && isNamedByPerson(`${name}.folder`) ? name : undefined;
}

function isMachineWord(word: string): boolean {
  return MACHINE_WORDS.has(word.toLowerCase());
}
