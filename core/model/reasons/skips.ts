import { FORMAT_NAMES, type Format, type Size } from '../picture.ts';
import { wordsIn, type ReasonIn } from './catalogue.ts';

/** `detail` is the decoder's or the system's own message. */
interface Failure {
  format: Format;
  detail?: string;
}

function about({ format, detail }: Failure, what: string): string {
  return `The ${FORMAT_NAMES[format]} file ${what}${detail ? ` (${detail})` : ''}`;
}

function tooLarge({ width, height }: Size, limit: string): string {
  return `The picture is too large: ${width}x${height} pixels, and the limit is ${limit}`;
}

/** Why a picture is not in the library. */
const SKIPS = {
  empty: 'The file is empty',
  'not-a-picture': 'The file is not a picture in a known format',
  'unsupported-format': ({ name }: { name: string }) => `${name} files are not supported`,
  unsupported: (failure: Failure) => about(failure, 'is of a kind that is not supported'),
  damaged: (failure: Failure) => about(failure, 'is damaged or cut off'),
  'no-preview': (failure: Failure) => about(failure, 'holds no preview picture'),
  'too-many-bytes': ({ gigabytes }: { gigabytes: number }) => `It is larger than the limit of ${gigabytes} GB`,
  'side-too-long': (size: Size & { limit: number }) => tooLarge(size, `${size.limit} a side`),
  'too-many-pixels': (size: Size & { megapixels: number }) =>
    tooLarge(size, `${size.megapixels} megapixels for this kind of file`),
  'out-of-memory': 'There was not enough memory to decode it. The next scan tries again',
  'decoder-failed': ({ detail }: { detail: string }) => `The decoder failed on it (${detail})`,
  unreadable: ({ detail }: { detail: string }) => detail,
  'unreadable-folder': ({ detail }: { detail: string }) => `The folder cannot be read. ${detail}`,
  'not-a-file': 'It is not a file',
  'in-the-cloud': 'It is stored in the cloud and not on this computer',
  'broken-link': 'It is a link to a file that is missing',
  'outside-link': ({ target }: { target: string }) => `It is a link to ${target}, which is not in an added folder`,
  'skipped-earlier': 'An earlier version could not read it. The next scan tries again',
};

export type SkipReason = ReasonIn<typeof SKIPS>;

export function skipWords(reason: SkipReason): string {
  return wordsIn(SKIPS, reason);
}
