// How a picture differs from the one that stays, in plain words. In each verdict the one that stays is the first.
import type { Facts, Format } from '../imaging/types.ts';
import { attitude, inPixels } from '../matching/transform.ts';
import type { Side, Verdict } from '../matching/verdict.ts';
import { metadataCount, pixelCount } from './quality.ts';

const FORMATS: Partial<Record<Format, string>> = { webp: 'WebP', jxl: 'JPEG XL' };

/** Less than this is the error of the alignment. */
const NOTICEABLE = { degrees: 0.5, stretch: 0.03 };

export function describeCopy(staying: Facts, copy: Facts, verdict?: Verdict): string {
  const size = `${copy.width}x${copy.height}`;
  const isFiner = verdict?.finer === 'second';
  if (copy.damaged) return 'cut off or damaged';
  if (pixelCount(copy) < pixelCount(staying)) return `smaller copy, ${size}`;
  if (pixelCount(copy) > pixelCount(staying)) return `${isFiner ? 'larger' : 'enlarged'} copy, ${size}`;
  if (copy.format !== staying.format) return `copy as ${FORMATS[copy.format] ?? copy.format.toUpperCase()}`;
  if (verdict?.finer) return `${isFiner ? 'less' : 'more'} compressed copy`;
  if (metadataCount(copy) >= metadataCount(staying)) return 'copy of the same size';
  return metadataCount(copy) > 0 ? 'copy with less metadata' : 'copy without metadata';
}

export function describeEdit(staying: Facts, edit: Facts, verdict?: Verdict): string {
  if (verdict?.relation !== 'edit') return 'another version';
  const transform = inPixels(verdict.transform, edit, staying);
  const [a, b, c, d] = transform;
  const { mirrored, degrees } = attitude(transform);
  const tilt = degrees - 90 * Math.round(degrees / 90);
  const percent = Math.max(1, Math.min(99, Math.round(100 * verdict.scene)));
  const bySide = (side: Side | undefined, second: string, first: string): string | undefined =>
    side && { first, second }[side];
  const changes = [
    edit.damaged && 'cut off or damaged',
    mirrored && 'mirrored',
    Math.abs(degrees) > 45 && 'turned',
    Math.abs(tilt) > NOTICEABLE.degrees && 'straightened',
    Math.abs(Math.log(Math.hypot(a, b) / Math.hypot(c, d))) > NOTICEABLE.stretch && 'stretched',
    verdict.scene < 1 && `crop, ${percent}% of the frame`,
    verdict.scene > 1 && 'more of the scene',
    bySide(verdict.framed, 'framed or a screenshot', 'without the border'),
    bySide(verdict.overlaid, 'watermark or caption added', 'without the watermark or caption'),
    bySide(verdict.monochrome, 'black and white', 'in colour') ?? (verdict.graded && 'tone or colour changed'),
  ];
  return changes.filter(Boolean).join('; ') || 'edited';
}
