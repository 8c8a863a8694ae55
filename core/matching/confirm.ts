// Reads two files whose thumbnails agree, measures them against each other, and classifies what was measured.
import { UserError } from '../basics/errors.ts';
import type { Colours } from '../imaging/opened-picture.ts';
import { opposite, type Confirmation, type Side, type Verdict } from '../model/verdict.ts';
import { classifyEquality, classifyFiles, isLosslessPair } from './classify/files.ts';
import { lineageOf, type Lineage } from './classify/lineage.ts';
import { differencesBetween, type FoundDifferences } from './measure/differences.ts';
import { equalityOf } from './measure/equality.ts';
import { predict } from './measure/prediction.ts';
import type { OpenedFile } from './opened-file.ts';

export interface Comparison {
  confirmation: Confirmation;
  /** Unless the files were settled without looking for any. */
  differences?: FoundDifferences;
}

/** Of an edit only the origin is open. Nothing when a file doesn't decode. */
export async function confirm(
  first: OpenedFile,
  second: OpenedFile,
  relation: Verdict['relation'],
): Promise<Confirmation | undefined> {
  try {
    if (relation === 'copy') return (await compareFiles(first, second)).confirmation;
    const planes = [await first.planes('stored'), await second.planes('stored')];
    const { origin } = lineageOf({
      first: predict(first.facts, planes[0].luma, planes[1].luma),
      second: predict(second.facts, planes[1].luma, planes[0].luma),
    });
    return { origin };
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** A copy may have kept the values and lost their profile, or have been converted to sRGB. */
export async function compareFiles(first: OpenedFile, second: OpenedFile): Promise<Comparison> {
  const settled = classifyEquality(await equalityOf(first, second), [first.facts, second.facts]);
  if (settled) return { confirmation: settled };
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
