import type { Format } from '../model/picture.ts';

const PICTURE_NAME =
  /\.(jpe?g|jpe|jfif|mpo|png|apng|webp|gif|tiff?|avif|jxl|hei[cf]|hif|dng|cr[23]|nef|nrw|arw|sr2|raf|orf|rw2|rwl|pef|srw)$/i;

export function looksLikePicture(name: string): boolean {
  return PICTURE_NAME.test(name);
}

/** Over a file's first bytes, read as Latin-1. The first that matches wins. */
/* eslint-disable no-control-regex -- signatures are binary */
const SIGNATURES: [RegExp, Format][] = [
  [/^\xff\xd8\xff/, 'jpeg'],
  [/^\x89PNG\r\n/, 'png'],
  [/^RIFF.{4}WEBP/s, 'webp'],
  [/^GIF8[79]a/, 'gif'],
  [/^(\xff\x0a|\0\0\0\x0cJXL )/, 'jxl'],
  [/^(FUJIFILMCCD-RAW|IIR[OS]|MMOR|IIU\0|II\*\0.{4}CR|.{4}ftypcrx )/s, 'raw'],
  [/^(II[*+]\0|MM\0[*+])/, 'tiff'],
  [/^.{4}ftyp(.{4}){0,10}avi[fs]/s, 'avif'],
  [/^.{4}ftyp(.{4}){0,10}(hei[cxms]|hev[cx]|mif1|msf1)/s, 'heic'],
];

/** Names the format from a file's first 64 bytes. Most RAW files are TIFFs until more of them is read. */
export function sniff(head: Uint8Array): Format | undefined {
  const text = String.fromCharCode(...head.subarray(0, 64));
  return SIGNATURES.find(([signature]) => signature.test(text))?.[1];
}
