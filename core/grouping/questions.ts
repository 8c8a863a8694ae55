// The verdicts that a cluster's groups rest on, and that the library doesn't have yet.
import { isIdentity } from '../model/transform.ts';
import type { Capture, FormedMember, Picture, Question, Version } from './types.ts';
import type { Verdicts } from './verdicts.ts';

type Wanted = [first: Picture, second: Picture];

/** Comparisons come before any confirmation: they are cheap, and settle what is worth confirming against what. */
export function openQuestions(captures: Capture[], members: FormedMember[], verdicts: Verdicts): Question[] {
  const versions = captures.flat();
  const bests = new Set(versions.map(({ best }) => best));
  const awaitingProof = members.flatMap(({ file, of, kept }): Wanted[] =>
    of && kept?.code === 'unconfirmed' ? [[of.picture, file.picture]] : [],
  );
  const uncompared = [
    ...versions.flatMap(({ best, neighbours }) => pairsWith(best, neighbours)),
    ...awaitingProof,
  ].filter(([first, second]) => first.id !== second.id && !verdicts.between(first, second));
  const unconfirmed = [
    ...versions.flatMap(({ best, copies }) => pairsWith(best, [...copies])),
    ...captures.flatMap(([{ best }]) => pairsWith(best, strayCopiesOf(best, bests, verdicts))),
    ...captures.flatMap(([original]) => pairsWith(original.best, undatedEditsOf(original, verdicts))),
    ...awaitingProof,
  ].filter((pair) => verdicts.between(...pair)?.confirmed === false && pair.every(isReadable));
  const asked = (ask: Question['ask'], pairs: Wanted[]): Question[] =>
    pairs.map(([first, second]) => ({ ask, firstId: first.id, secondId: second.id }));
  return [...asked('compare', uncompared), ...asked('confirm', unconfirmed)];
}

const pairsWith = (first: Picture, others: Picture[]): Wanted[] => others.map((other) => [first, other]);

/** Its files can be read, and its facts are those that the rules expect. */
const isReadable = ({ files, facts }: Picture): boolean => !facts.outdated && files.some(({ offline }) => !offline);

/** Likely copies of an original that another version holds for now. */
function strayCopiesOf(original: Picture, bests: Set<Picture>, verdicts: Verdicts): Picture[] {
  return verdicts.inOrder(
    verdicts.linked(original, 'copy').filter((other) => !bests.has(other) && verdicts.mayBeCopy(original, other)),
  );
}

/** Rivals for the original that fill the same frame: their files may show which was made from which. */
function undatedEditsOf({ best, rivals = [] }: Version, verdicts: Verdicts): Picture[] {
  return rivals.filter((rival) => {
    const verdict = verdicts.between(best, rival);
    return verdict?.relation === 'edit' && isIdentity(verdict.transform);
  });
}
