// How a picture differs from the one that stays. In each verdict the one that stays is the first.
import type { Facts } from '../model/picture.ts';
import type { MemberReason } from '../model/reasons/index.ts';
import { attitude, inPixels } from '../model/transform.ts';
import type { Side, Verdict } from '../model/verdict.ts';
import { metadataCount, pixelCount } from './quality.ts';

/** Less than this is the error of the alignment. */
const NOTICEABLE = { degrees: 0.5, stretch: 0.03 };

export function describeCopy(staying: Facts, copy: Facts, verdict?: Verdict): MemberReason {
  const { width, height, format } = copy;
  const isLesser = verdict?.lesser === 'second';
  if (copy.damaged) return { code: 'damaged' };
  if (pixelCount(copy) < pixelCount(staying)) return { code: 'smaller-copy', width, height };
  if (pixelCount(copy) > pixelCount(staying))
    return { code: verdict?.origin === 'first' ? 'enlarged-copy' : 'larger-copy', width, height };
  if (format !== staying.format) return { code: 'converted-copy', format };
  if (isLesser || verdict?.lesser === 'first')
    return { code: isLesser ? 'more-compressed-copy' : 'less-compressed-copy' };
  if (metadataCount(copy) >= metadataCount(staying)) return { code: 'same-size-copy' };
  return { code: metadataCount(copy) > 0 ? 'copy-with-less-metadata' : 'copy-without-metadata' };
}

export function describeEdit(staying: Facts, edit: Facts, verdict?: Verdict): MemberReason[] {
  if (verdict?.relation !== 'edit') return [{ code: 'another-version' }];
  const transform = inPixels(verdict.transform, edit, staying);
  const [a, b, c, d] = transform;
  const { mirrored, degrees } = attitude(transform);
  const tilt = degrees - 90 * Math.round(degrees / 90);
  const percent = Math.max(1, Math.min(99, Math.round(100 * verdict.scene)));
  const bySide = (side: Side | undefined, second: MemberReason, first: MemberReason): MemberReason | undefined =>
    side && { first, second }[side];
  const changes: (MemberReason | false | undefined)[] = [
    edit.damaged && { code: 'damaged' },
    verdict.rule === 'retouched' && { code: 'retouched' },
    verdict.rule === 'sharpened' && { code: 'sharpened' },
    mirrored && { code: 'mirrored' },
    Math.abs(degrees) > 45 && { code: 'turned' },
    Math.abs(tilt) > NOTICEABLE.degrees && { code: 'straightened' },
    Math.abs(Math.log(Math.hypot(a, b) / Math.hypot(c, d))) > NOTICEABLE.stretch && { code: 'stretched' },
    verdict.scene < 1 && { code: 'cropped', percent },
    verdict.scene > 1 && { code: 'more-scene' },
    bySide(verdict.framed, { code: 'framed' }, { code: 'unframed' }),
    bySide(verdict.overlaid, { code: 'overlaid' }, { code: 'without-overlay' }),
    bySide(verdict.monochrome, { code: 'monochrome' }, { code: 'coloured' }) ?? (verdict.graded && { code: 'graded' }),
  ];
  const found = changes.filter((change) => !!change);
  return found.length > 0 ? found : [{ code: 'edited' }];
}
