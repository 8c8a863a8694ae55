import type { GroupKind } from '../model/index.ts';
import { formCaptures } from './captures.ts';
import type { GroupingSettings } from './file-order.ts';
import { Marker } from './marks.ts';
import { picturesOf } from './pictures.ts';
import { likeliestFirst } from './quality.ts';
import { formSeries, seriesMembers } from './series.ts';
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
  const captures = formCaptures(formVersions(pictures, verdicts), verdicts).map((capture) => marker.members(capture));
  const series = formSeries(captures.map(filesOf), verdicts);
  return {
    groups: [
      ...captures
        .filter((members) => members.length > 1)
        .map((members) => group('duplicates', members, filesOf(members))),
      ...series.map((shots) => group('similar', seriesMembers(shots), shots.flat())),
    ],
    questions: verdicts.questions,
  };
}

function filesOf(members: FormedMember[]): GroupedFile[] {
  return members.map(({ file }) => file);
}

/** The id comes from the longest-known file, so it outlives new arrivals and a change of keeper. */
function group(kind: GroupKind, members: FormedMember[], files: GroupedFile[]): FormedGroup {
  const firstId = files.reduce((lowest, { id }) => Math.min(lowest, id), Infinity);
  const freeing = members.filter(({ suggestion, file }) => suggestion === 'remove' && file.links === 1);
  return {
    id: 2 * firstId + Number(kind === 'similar'),
    kind,
    gain: freeing.reduce((sum, { file }) => sum + file.picture.facts.bytes, 0),
    members,
  };
}
