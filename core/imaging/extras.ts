// Finds what phones pack beside a picture, by the names that they give it. Editors often keep the description and
// drop the thing itself, so a description counts only where there is something for it to describe.
import type { Extra } from '../model/picture.ts';
import { boxesOf } from './containers.ts';

export const VIDEO_BRANDS = ['ftypmp4', 'ftypiso', 'ftypqt', 'ftypavc', 'ftyp3gp', 'ftypM4V'];
const GAIN_MAP = ['hdr-gain-map', 'HDRGainMap', 'aux:hdrgainmap', 'urn:iso:std:iso:ts:21496'];
const DEPTH_MAP = [
  'auxid:2',
  'auxiliary:depth',
  'depthData',
  'DepthMap',
  'depthmap',
  'Semantic="Depth"',
  'aux:portrait',
];

function mentions(bytes: Buffer, names: string[]): boolean {
  return names.some((name) => bytes.includes(name, 0, 'latin1'));
}

function present(found: Partial<Record<Extra, boolean>>): Extra[] {
  return (Object.keys(found) as Extra[]).filter((extra) => found[extra]);
}

/** `head` is all before the picture's data, and `trailer` all after it. */
export function jpegExtras(head: Buffer, trailer: Buffer): Extra[] {
  const hasMore = trailer.length > 100;
  const attached = (names: string[]): boolean => hasMore && (mentions(head, names) || mentions(trailer, names));
  return present({
    video: mentions(trailer, VIDEO_BRANDS),
    'depth-map': mentions(head, ['GDepth:Data']) || attached(DEPTH_MAP),
    'gain-map': attached(GAIN_MAP),
  });
}

/** Of a HEIC or AVIF file. */
export function heifExtras(bytes: Buffer): Extra[] {
  const boxes = boxesOf(bytes);
  const described = (names: string[]): boolean =>
    boxes.some(({ type, body }) => type === 'meta' && mentions(body, names));
  return present({
    video: boxes.some(
      ({ type, body }) => type === 'moov' || type === 'mpvd' || (type === 'sefd' && mentions(body, VIDEO_BRANDS)),
    ),
    'depth-map': described(DEPTH_MAP),
    // The item type of ISO gain maps is too short a name to look for in compressed data.
    'gain-map': described([...GAIN_MAP, 'tmap']),
  });
}
