// Reads two files whose thumbnails agree, measures them against each other, and classifies what was measured.
import { UserError } from '../basics/errors.ts';
import type { Colours } from '../imaging/opened-picture.ts';
import { opposite, type Confirmation, type Side, type Verdict } from '../model/verdict.ts';
import { classifyEquality, classifyFiles, isLosslessPair } from './classify/files.ts';
import { lineageOf, type Lineage } from './classify/lineage.ts';
import { differencesBetween, type FoundDifferences } from './measure/differences.ts';
import { equalityOf } from './measure/equality.ts';
import { predict } from './measure/prediction.ts';
import { inTonesOf } from './measure/tones.ts';
import type { OpenedFile } from './opened-file.ts';

interface Comparison {
  confirmation: Confirmation;
  differences: FoundDifferences;
}

/** Of an edit only the origin is open. Nothing when a file can't be read or decoded. */
export async function confirm(
  first: OpenedFile,
  second: OpenedFile,
  relation: Verdict['relation'],
): Promise<Confirmation | undefined> {
  try {
    if (relation === 'copy') {
      const settled = classifyEquality(await equalityOf(first, second), [first.facts, second.facts]);
      return settled ?? (await comparePixels(first, second)).confirmation;
    }
    const [{ luma: a }, { luma: b }] = [await first.planes('stored'), await second.planes('stored')];
    const predictions = {
      first: predict(first.facts, a, inTonesOf(a, b)),
      second: predict(second.facts, b, inTonesOf(b, a)),
    };
    return { origin: lineageOf(predictions).origin };
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** A copy may have kept the values and lost their profile, or have been converted to sRGB. */
export async function comparePixels(first: OpenedFile, second: OpenedFile): Promise<Comparison> {
  const stored = await compareIn('stored', first, second);
  const mayBeConverted =
    stored.confirmation.relation !== 'copy' && first.facts.colourSpace !== second.facts.colourSpace;
  if (!mayBeConverted) return stored;
  const converted = await compareIn('srgb', first, second);
  return converted.confirmation.graded ? stored : converted;
}

async function compareIn(colours: Colours, first: OpenedFile, second: OpenedFile): Promise<Comparison> {
  const planes = { first: await first.planes(colours), second: await second.planes(colours) };
  const predictions = {
    first: predict(first.facts, planes.first.luma, planes.second.luma),
    second: predict(second.facts, planes.second.luma, planes.first.luma),
  };
  const lineage = lineageOf(predictions);
  const side = gridSide(lineage, predictions.first.pixels - predictions.second.pixels);
  const differences = differencesBetween(planes[side], planes[opposite(side)], isLosslessPair(predictions));
  return { confirmation: classifyFiles(predictions, lineage, differences), differences };
}

/** The file at whose own resolution the two are compared: the one that could be marked, or else the smaller. */
function gridSide({ lesser, origin }: Lineage, surplusOfFirst: number): Side {
  return lesser ?? (surplusOfFirst === 0 ? opposite(origin ?? 'first') : surplusOfFirst > 0 ? 'second' : 'first');
}
