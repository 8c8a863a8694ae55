import type { GroupKind } from '../model/index.ts';
import { formCaptures } from './captures.ts';
import { isReviewed, withLapse } from './choices.ts';
import { seriesMembers } from './culling.ts';
import type { GroupingSettings } from './file-order.ts';
import { Marker } from './marks.ts';
import { markInPairs } from './partners.ts';
import { picturesOf } from './pictures.ts';
import { likeliestFirst } from './quality.ts';
import { openQuestions } from './questions.ts';
import { formSeries } from './series.ts';
import { shotsOf } from './shots.ts';
import type { GroupedFile, Cluster, FormedGroup, Question, FormedMember } from './types.ts';
import { Verdicts } from './verdicts.ts';
import { formVersions } from './versions.ts';

/**
 * The groups of one cluster, and the questions whose answers could change them. The groups are safe as they are:
 * nothing is marked on an open question. Neither ids nor the order of the input affect them.
 */
export function formGroups(
  { contents, pairs }: Cluster,
  settings: GroupingSettings,
): { groups: FormedGroup[]; questions: Question[] } {
  const pictures = likeliestFirst(contents.flatMap(picturesOf));
  const verdicts = new Verdicts(pictures, pairs);
  const marker = new Marker(verdicts, settings);
  const formed = formCaptures(formVersions(pictures, verdicts), verdicts);
  const captures = markInPairs(
    pictures.flatMap(({ files }) => files),
    () => formed.map((capture) => marker.members(capture)),
  ).map((members, index) => ({ capture: formed[index], members }));
  const series = formSeries(shotsOf(captures), verdicts, settings.similarShots).map(seriesMembers);

  // A rejected shot's files are marked in its series. What stays of its capture is judged again without them.
  const rejected = markedIn(series);
  const duplicates = captures.map(({ capture, members }) =>
    members.some(({ file }) => rejected.has(file)) ? marker.members(capture, rejected) : members,
  );
  const marked = markedIn([...duplicates, ...series]);
  const explained = (members: FormedMember[]): FormedMember[] =>
    members.map((member) => (marked.has(member.file) ? member : withLapse(member)));
  return {
    groups: [
      ...duplicates.filter((members) => members.length > 1).map((members) => group('duplicates', explained(members))),
      ...series.map((members) => group('similar', explained(members))),
    ],
    questions: openQuestions(formed, duplicates.flat(), verdicts),
  };
}

function markedIn(groups: FormedMember[][]): Set<GroupedFile> {
  const marked = groups.flat().filter(({ suggestion }) => suggestion === 'remove');
  return new Set(marked.map(({ file }) => file));
}

/** The id comes from the longest-known file, so it outlives new arrivals and a change of keeper. */
function group(kind: GroupKind, members: FormedMember[]): FormedGroup {
  const firstId = members.reduce((lowest, { file }) => Math.min(lowest, file.id), Infinity);
  const freeing = members.filter(({ suggestion, file }) => suggestion === 'remove' && file.links === 1);
  return {
    id: 2 * firstId + Number(kind === 'similar'),
    kind,
    gain: freeing.reduce((sum, { file }) => sum + file.picture.facts.bytes, 0),
    reviewed: isReviewed(kind, members),
    members,
  };
}
