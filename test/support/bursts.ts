// Hand-held bursts with one good frame, and one with each of the usual faults.
import { exposureFaults, qualityOrder } from '../../core/grouping/exposure.ts';
import { ranked } from '../../core/grouping/ranking.ts';
import { decodePreview, type Pixels } from '../../core/imaging/index.ts';
import { shotQualityOf } from '../../core/imaging/shot-quality.ts';
import { imageOf, pixelsOf, withVips, type Image, type VipsLibrary } from '../../core/imaging/vips.ts';
import { jpeg, random } from './pictures.ts';

const FAULTS = ['defocus', 'shake', 'noisy blur', 'missed focus', 'blown out', 'too dark'] as const;

/** In pixels of a picture 1,280 long: the deviation of a defocus, and the length of a shake. */
export const STRENGTHS = {
  plain: { defocus: [1, 3], shake: [4, 12] },
  slight: { defocus: [0.5, 1], shake: [2, 4] },
};

/** JPEG files: the good frame first, and then one for each fault. */
export async function burstOf(picture: Pixels, seed: number, strength = STRENGTHS.plain) {
  const next = random(seed);
  const between = ([least, most]: number[]) => least + (most - least) * next();
  const { width, height } = picture;
  const isOffCentre = next() < 1 / 3;
  const across = isOffCentre ? (next() < 0.5 ? 1 / 3 : 2 / 3) : between([0.4, 0.6]);
  const subject = { x: across * width, y: between([0.4, 0.6]) * height, size: between([0.2, 0.3]) };
  const softBackground = next() < 0.5 ? between([2, 5]) : 0;
  const grain = between([1, 6]);

  const frames = [];
  for (const fault of ['none', ...FAULTS]) {
    const pixels = await withVips((vips) => {
      const sharp = imageOf(vips, picture);
      const blurred = (deviation: number) => sharp.gaussblur(deviation, { min_ampl: 0.02 });
      const offsets = vips.Image.xyz(width, height).subtract([subject.x, subject.y]);
      const shares = offsets.divide([subject.size * width, subject.size * height]);
      const isSubject = shares.multiply(shares).bandmean().less(0.5);

      // A missed focus lands on the background. Off the centre it doesn't, since nothing could tell that from the subject.
      const isMissed = fault === 'missed focus';
      const background = softBackground && (isOffCentre || !isMissed) ? blurred(softBackground) : sharp;
      let frame = isSubject.ifthenelse(isMissed ? blurred(1.5 * between(strength.defocus)) : sharp, background);
      if (fault === 'defocus' || fault === 'noisy blur')
        frame = frame.gaussblur(between(strength.defocus), { min_ampl: 0.02 });
      if (fault === 'shake') frame = shaken(vips, frame, between(strength.shake), next() * Math.PI);

      const [left, top] = [width, height].map((side) => Math.floor(between([0.02, 0.08]) * side));
      const gain = between(fault === 'blown out' ? [2, 3] : fault === 'too dark' ? [0.25, 0.4] : [0.85, 1.05]);
      return pixelsOf(
        frame.crop(left, top, Math.floor(0.9 * width), Math.floor(0.9 * height)).linear(gain, 0, { uchar: true }),
      );
    });
    addNoise(pixels, fault === 'noisy blur' ? between([8, 25]) : grain * between([0.7, 1.4]), next);
    frames.push(await jpeg(pixels));
  }
  return frames;
}

function shaken(vips: VipsLibrary, image: Image, length: number, angle: number) {
  const reach = Math.ceil(length / 2) + 1;
  const kernel = Array.from({ length: 2 * reach + 1 }, () => Array<number>(2 * reach + 1).fill(0));
  const steps = 60;
  for (let step = 0; step < steps; step++) {
    const along = length * ((step + 0.5) / steps - 0.5);
    kernel[reach + Math.round(along * Math.sin(angle))][reach + Math.round(along * Math.cos(angle))]++;
  }
  return image.conv(vips.Image.newFromArray(kernel, steps), { precision: 'integer' });
}

/** The same in the three channels, which compression and reduction remove least of. */
function addNoise({ data }: Pixels, deviation: number, next: () => number) {
  const clamped = new Uint8ClampedArray(data.buffer, data.byteOffset, data.length);
  for (let at = 0; at < data.length; at += 3) {
    const noise = deviation * Math.sqrt(6) * (next() - next());
    for (let channel = at; channel < at + 3; channel++) clamped[channel] += noise;
  }
}

/** What is wrong with the frame of a burst that would be suggested. */
export async function faultOfSuggested(frames: Uint8Array[]) {
  const qualities = [];
  for (const frame of frames) qualities.push(shotQualityOf((await decodePreview(frame)).pixels));
  // The good frame comes last, so that it wins no tie.
  const [best] = ranked(qualities.toReversed(), qualityOrder(exposureFaults(qualities)), () => '');
  return ['none', ...FAULTS][qualities.indexOf(best)];
}
