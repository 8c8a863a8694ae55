// What a video's header says of it. No frame is decoded, and only the header is read, however large the file.
import { open, type FileHandle } from 'node:fs/promises';
import { localDate } from '../basics/dates.ts';
import { onDisk } from '../disk/paths.ts';
import type { Facts } from '../model/picture.ts';

type Header = Pick<Facts, 'width' | 'height' | 'seconds' | 'metadata'>;

const UNKNOWN: Header = { width: 0, height: 0, metadata: {} };
/** A camera whose clock was never set counts from 1904 or 1970. */
const EARLIEST_DATE = new Date('1980-01-01');
/** An iPhone's own clock, which unlike the header's is the time at the place of the recording. */
const APPLE_DATE = 'com.apple.quicktime.creationdate';
const AVI_HEADER_BYTES = 1 << 16;

/** A header that can't be understood leaves the size, the length and the date unknown. */
export async function readVideoFacts(path: string, bytes: number): Promise<Facts> {
  const header = await open(onDisk(path))
    .then((file) =>
      readAviHeader(file)
        .then((avi) => avi ?? readHeader(file, bytes))
        .finally(() => file.close()),
    )
    .catch(() => UNKNOWN);
  return { ...factsWithoutPicture(bytes), ...header };
}

/** Those of a file that is only ever compared by its bytes. */
export function factsWithoutPicture(bytes: number): Facts {
  const plain = { bitDepth: 8, frames: 1, extras: [], lossless: false, damaged: false, fromCamera: false };
  return { format: 'video', bytes, orientation: 1, ...plain, ...UNKNOWN };
}

async function readHeader(file: FileHandle, bytes: number): Promise<Header> {
  const { CustomSource, Input, Logging, LogLevel, MATROSKA, MP4, MPEG_TS, QTFF, WEBM } = await import('mediabunny');
  Logging.level = LogLevel.Silent;
  const source = new CustomSource({
    getSize: () => bytes,
    read: async (start, end) => (await file.read({ buffer: new Uint8Array(end - start), position: start })).buffer,
    prefetchProfile: 'fileSystem',
  });
  const input = new Input({ source, formats: [MP4, QTFF, MATROSKA, WEBM, MPEG_TS] });
  try {
    const track = await input.getPrimaryVideoTrack();
    const { date, creationTime, raw } = await input.getMetadataTags();
    const recorded = [date, creationTime].find((time) => time && time > EARLIEST_DATE);
    const [clock] = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/.exec(String(raw?.[APPLE_DATE])) ?? [];
    return {
      width: (await track?.getDisplayWidth()) ?? 0,
      height: (await track?.getDisplayHeight()) ?? 0,
      seconds: (await input.getDurationFromMetadata()) ?? undefined,
      metadata: { takenAt: clock ?? (recorded ? localDate(recorded.getTime()) : undefined) },
    };
  } finally {
    input.dispose();
  }
}

/** Mediabunny reads no AVI, which is what compact cameras wrote. `avih` is the main header, and `IDIT` the clock. */
async function readAviHeader(file: FileHandle): Promise<Header | undefined> {
  const { buffer } = await file.read({ buffer: Buffer.alloc(AVI_HEADER_BYTES), position: 0 });
  const text = buffer.toString('latin1');
  if (!/^RIFF.{4}AVI LIST.{4}hdrlavih/s.test(text)) return undefined;
  const [microsecondsPerFrame, frames, width, height] = [32, 48, 64, 68].map((at) => buffer.readUInt32LE(at));
  // "FRI MAR 26 21:19:07 2021", or as in EXIF.
  const [, clock = ''] = /IDIT.{4}([\w :/-]{19,24})/s.exec(text) ?? [];
  const recorded = new Date(clock.replace(/^(\d{4}):(\d\d):/, '$1/$2/'));
  const takenAt = recorded > EARLIEST_DATE ? localDate(recorded.getTime()) : undefined;
  return { width, height, seconds: (frames * microsecondsPerFrame) / 1e6, metadata: { takenAt } };
}
