import { BufferTarget, EncodedPacket, EncodedVideoPacketSource, Output, WebMOutputFormat } from 'mediabunny';
import { random, saved, scene } from './pictures.ts';

/** A WebM film of one still frame that Chromium can play. A lossy WebP picture is a VP8 key frame in a wrapper. */
export async function webm(seed: number, { seconds = 2, date }: { seconds?: number; date?: Date } = {}) {
  const size = { width: 320, height: 240 };
  const webp = Buffer.from(await saved(scene(seed, size), (image) => image.webpsaveBuffer({ keep: 'none' })));
  const at = webp.indexOf('VP8 ');
  const frame = webp.subarray(at + 8, at + 8 + webp.readUInt32LE(at + 4));

  const output = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() });
  const source = new EncodedVideoPacketSource('vp8');
  output.addVideoTrack(source);
  output.setMetadataTags({ date });
  await output.start();
  const decoderConfig = { codec: 'vp8', codedWidth: size.width, codedHeight: size.height };
  for (let second = 0; second < seconds; second++) {
    await source.add(new EncodedPacket(frame, 'key', second, 1), { decoderConfig });
  }
  await output.finalize();
  return new Uint8Array(output.target.buffer as ArrayBuffer);
}

/** What begins like an AVI file, which neither the header's reader nor Chromium understands. */
export function avi(seed: number, bytes = 2000) {
  const next = random(seed);
  const file = Buffer.from(Uint8Array.from({ length: bytes }, () => 256 * next()));
  file.write('RIFF\0\0\0\0AVI ', 'latin1');
  return file;
}
