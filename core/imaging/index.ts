// Turns a file's bytes into upright sRGB pixels and facts. Bad input throws a UserError that names the cause.
export {
  codedParts,
  decodeAt,
  decodePlanes,
  digestPixels,
  decodePreview,
  decodeThumbnail,
  readFacts,
} from './decode.ts';
export { encodeJpeg, encodeThumbnail } from './encode.ts';
export { looksLikePicture, sniff } from './formats.ts';
export { resize } from './resize.ts';
export { fitArea, fitWithin } from './sizes.ts';
export type * from '../model/picture.ts';
