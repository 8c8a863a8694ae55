import { Unreadable } from '../../basics/unreadable.ts';
import type { Size } from '../../model/picture.ts';
import type { SkipReason } from '../../model/reasons/skips.ts';
import { inSrgb } from '../colour.ts';
import { jpegExtras } from '../extras.ts';
import { checkSize } from '../limits.ts';
import type { Colours, Purpose, Rendering, OpenedPicture } from '../opened-picture.ts';
import { PlaneWriter, type Planes } from '../planes.ts';
import { jpegBlocks } from '../tags/jpeg-blocks.ts';
import { planesWithVips, renderWithVips } from './general.ts';
import { decodeJpeg, streamJpeg, type Eighths } from './jpeg-decoder.ts';
import { pictureEnd } from './jpeg-end.ts';
import { labelled, MARKER, readJpegHeader, readSteps, type JpegHeader } from './jpeg-header.ts';

const END_MARKER = Buffer.from([0xff, MARKER.end]);
const NO_PICTURE: SkipReason = { code: 'damaged', format: 'jpeg' };

/**
 * How many decoded pixels each wanted one needs, along a side, at each reduction. Eighths are plain block means,
 * which alias, so a faithful picture wants some to spare.
 */
const MARGINS: Record<Purpose, [Eighths, number][]> = {
  preview: [
    [1, 0.9],
    [2, 0.9],
    [4, 0.9],
  ],
  faithful: [
    [1, 2],
    [2, 1.2],
    [4, 1.2],
  ],
};

function sideFor(header: Size, size: Size, purpose: Purpose): Eighths {
  const eighths = 8 * Math.max(size.width / header.width, size.height / header.height);
  return MARGINS[purpose].find(([side, margin]) => side >= eighths * margin)?.[0] ?? 8;
}

function profileOf(header: JpegHeader): Buffer | undefined {
  const parts = labelled(header, MARKER.app2, 'ICC_PROFILE\0').sort((a, b) => a[0] - b[0]);
  return parts.length ? Buffer.concat(parts.map((part) => part.subarray(2))) : undefined;
}

async function render(bytes: Buffer, header: JpegHeader, size: Size, purpose: Purpose): Promise<Rendering> {
  const side = sideFor(header, size, purpose);
  const decoded = decodeJpeg(bytes, header, side, size);
  if (decoded?.state === 'blank') throw new Unreadable(NO_PICTURE);
  const damaged = decoded && decoded.state !== 'whole';
  // libjpeg carries on past bad data, and so shows more of a corrupt picture.
  if (decoded && (decoded.state !== 'corrupt' || header.precision > 8)) {
    return { pixels: await inSrgb(decoded.pixels, profileOf(header)), damaged };
  }
  const shrink = [8 / side, 4, 2, 1].find((by) => by <= Math.min(8 / side, header.width, header.height)) ?? 1;
  const frame = { width: header.width / shrink, height: header.height / shrink };
  const { pixels } = await renderWithVips(bytes, 'jpeg', size, profileOf(header), {
    options: `shrink=${shrink},fail_on=none`,
    frame,
  });
  return { pixels, damaged };
}

/** Through RGB, as any program reads it: a JPEG's own planes can name colours that don't exist. */
async function planesOf(
  bytes: Buffer,
  header: JpegHeader,
  colours: Colours,
  steps: Map<number, Uint16Array>,
): Promise<Planes> {
  if (colours === 'srgb' || header.components.length > 3)
    return planesWithVips(bytes, 'jpeg', profileOf(header), colours);
  const writer = new PlaneWriter(header, 3);
  const planes = streamJpeg(bytes, header, (rows) => writer.write(rows))
    ? writer.planes
    : await planesWithVips(bytes, 'jpeg', undefined, colours);
  header.components.forEach(({ table }, index) => {
    const own = steps.get(table);
    [planes.luma, planes.blue, planes.red][index].steps =
      own && Array.from(own, (step) => step / 2 ** (header.precision - 8));
  });
  return planes;
}

/** Stereo pairs and panoramas list their other frames in an MPF segment (CIPA DC-007), beside mere previews. */
function framesOf(header: JpegHeader): number {
  const [index] = labelled(header, MARKER.app2, 'MPF\0');
  if (!index || index.length < 8) return 1;
  const view = new DataView(index.buffer, index.byteOffset, index.length);
  const number = (at: number): number => (at + 4 <= index.length ? view.getUint32(at, index[0] === 0x49) : 0);
  const tag = index.indexOf(index[0] === 0x49 ? '02b00700' : 'b0020007', 8, 'hex');
  const entries = Array.from({ length: tag < 0 ? 0 : Math.min(number(tag + 4) / 16, 100) }, (_, n) => 16 * n);
  const isFrame = (entry: number): boolean => ((number(number(tag + 8) + entry) >> 16) & 0xff) === 2;
  return 1 + entries.slice(1).filter(isFrame).length;
}

/** Adobe's segment says how to read the colours. The other application segments and comments hold tags. */
function codingSegments({ segments }: JpegHeader): Buffer[] {
  return segments
    .filter(({ marker }) => marker < MARKER.app0 || marker === MARKER.app14)
    .flatMap(({ marker, body }) => [Buffer.of(marker), body]);
}

export function openJpeg(file: Buffer): OpenedPicture {
  const header = readJpegHeader(file);
  if (!header) throw new Unreadable(NO_PICTURE);
  if (header.coding === 'lossless') throw new Unreadable({ code: 'unsupported-format', name: 'Lossless JPEG' });
  checkSize(header, header.coding === 'sequential' ? 'streamed' : 'whole');

  const steps = new Map<number, Uint16Array>();
  for (const { marker, body } of header.segments) if (marker === MARKER.quantisation) readSteps(body, steps);
  const lumaSteps = steps.get(header.components[0].table);
  const end = pictureEnd(file, header.end);
  const trailer = file.subarray(end.at);
  // The decoders must not take a trailer for more of the picture.
  const bytes = end.shownBy === 'trailer' ? Buffer.concat([file.subarray(0, end.at), END_MARKER]) : file;
  return {
    format: 'jpeg',
    width: header.width,
    height: header.height,
    bitDepth: header.precision,
    frames: trailer.length ? framesOf(header) : 1,
    extras: jpegExtras(file.subarray(0, header.end), trailer),
    lossless: false,
    cutOff: end.shownBy === 'nothing',
    quantisation: lumaSteps && [...lumaSteps],
    blocks: jpegBlocks(file, header, end.at),
    render: (size, purpose) => render(bytes, header, size, purpose),
    coded: () => [...codingSegments(header), file.subarray(header.end, end.at)],
    space: profileOf(header),
    planes: (colours) => planesOf(bytes, header, colours, steps),
  };
}
