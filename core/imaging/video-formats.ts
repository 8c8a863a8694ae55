import { sniff } from './formats.ts';

/** Over a file's first bytes, read as Latin-1. */
/* eslint-disable no-control-regex -- signatures are binary */
const SIGNATURES = {
  mp4: /^\0.{3}ftyp(?!M4[ABP] |jp2 |jpx |jxl )/s,
  olderQuickTime: /^(\0.{3}(moov|wide|free|skip|pnot)|.{4}mdat)/s,
  avi: /^RIFF.{4}AVI /s,
  matroska: /^\x1aE\xdf\xa3/,
  // Packets of 188 bytes that begin with G. AVCHD puts a time of four bytes before each.
  transportStream: /^(G[\0\x1f@A_].{186}(G.{187}){3}G|(.{4}G.{187}){5})/s,
  programStream: /^\0\0\x01[\xba\xb3]/,
  windowsMedia: /^0&\xb2u\x8ef\xcf\x11/,
  flash: /^FLV\x01/,
  dv: /^\x1f\x07\0[?\xbf]/,
  mxf: /^\x06\x0e\+4\x02\x05\x01\x01\r\x01\x02/,
  red: /^\0\0.{2}RED[12]/s,
};

/** Sound comes in the same containers. */
const SOUND_NAME = /\.(m4[abpr]|3ga|aac|wma|mka|weba)$/i;

/** From a file's name and its first 1,024 bytes. */
export function isVideo(name: string, head: Uint8Array): boolean {
  if (sniff(head) || SOUND_NAME.test(name)) return false;
  const text = String.fromCharCode(...head.subarray(0, 1024));
  return Object.values(SIGNATURES).some((signature) => signature.test(text));
}
