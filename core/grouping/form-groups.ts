import type { GroupKind } from '../api/index.ts';
import { formCaptures } from './captures.ts';
import { Evidence } from './evidence.ts';
import type { GroupingSettings } from './file-order.ts';
import { formLooks } from './looks.ts';
import { Marker } from './marks.ts';
import { picturesOf } from './pictures.ts';
import { likeliestFirst } from './quality.ts';
import { formSeries, seriesSeats } from './series.ts';
import type { Candidate, Component, FormedGroup, Question, Seat } from './types.ts';

/**
 * The groups of one component, and the questions whose answers could change them. The groups are safe as they are:
 * nothing is marked on an open question. Neither ids nor the order of the input affect them.
 */
export function formGroups(
  { contents, pairs }: Component,
  settings: GroupingSettings,
): { groups: FormedGroup[]; questions: Question[] } {
  const pictures = likeliestFirst(contents.flatMap(picturesOf));
  const evidence = new Evidence(pictures, pairs);
  const marker = new Marker(evidence, settings);
  const captures = formCaptures(formLooks(pictures, evidence), evidence).map((capture) => marker.seats(capture));
  const series = formSeries(captures.map(filesOf), evidence);
  return {
    groups: [
      ...captures.filter((seats) => seats.length > 1).map((seats) => group('duplicates', seats, filesOf(seats))),
      ...series.map((shots) => group('similar', seriesSeats(shots), shots.flat())),
    ],
    questions: evidence.questions,
  };
}

function filesOf(seats: Seat[]): Candidate[] {
  return seats.map(({ file }) => file);
}

/** The id comes from the longest-known file, so it outlives new arrivals and a change of keeper. */
function group(kind: GroupKind, seats: Seat[], files: Candidate[]): FormedGroup {
  const firstId = files.reduce((lowest, { id }) => Math.min(lowest, id), Infinity);
  const freeing = seats.filter(({ suggestion, file }) => suggestion === 'remove' && file.links === 1);
  return {
    id: 2 * firstId + Number(kind === 'similar'),
    kind,
    gain: freeing.reduce((sum, { file }) => sum + file.picture.facts.bytes, 0),
    seats,
  };
}
