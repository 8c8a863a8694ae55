// Gathers the captures of one scene: bursts, brackets and retakes.
import { chosenForRemoval } from './choices.ts';
import { staying } from './marks.ts';
import { DismissalGuard, dismissalsOf, isDependable } from './pictures.ts';
import { WHOLE } from './quality.ts';
import { ranked, through, type Criterion } from './ranking.ts';
import type { GroupedFile, Picture, FormedMember } from './types.ts';
import type { Verdicts } from './verdicts.ts';

/** The files of one capture. Its keeper comes first, and stands for it. */
export type Shot = GroupedFile[];

const SHOT_ORDER: Criterion<Shot>[] = through(
  ([keeper]: Shot) => keeper,
  [
    ['your-keeper', ({ choices }) => choices.similar?.sequence ?? 0],
    ...through(({ picture }: GroupedFile) => picture, [WHOLE, ['sharpest', ({ sharpness }) => sharpness]]),
  ],
);

/** Each series has two shots or more, the best first. */
export function formSeries(shots: Shot[], verdicts: Verdicts): Shot[][] {
  const bestFirst = (some: Shot[]): Shot[] => ranked(some, SHOT_ORDER, ([keeper]) => keeper.picture.hash + keeper.path);
  const picturesIn = (shot: Shot): Picture[] => [...new Set(shot.map(({ picture }) => picture))];
  const free = new Map(shots.flatMap((shot) => picturesIn(shot).map((picture) => [picture, shot])));

  return bestFirst(shots).flatMap((founder) => {
    if (!free.has(founder[0].picture)) return [];
    const guard = new DismissalGuard(new Set());
    const series: Shot[] = [];
    const join = (shot: Shot): void => {
      if (!guard.admit(dismissalsOf(picturesIn(shot)))) return;
      for (const { picture } of shot) free.delete(picture);
      series.push(shot);
    };
    join(founder);
    for (const shot of series) {
      const linked = picturesIn(shot).flatMap((picture) => verdicts.linked(picture, 'copy', 'edit', 'similar'));
      const neighbours = new Set(linked.map((picture) => free.get(picture)).filter((other) => other !== undefined));
      bestFirst([...neighbours]).forEach(join);
    }
    return series.length > 1 ? [bestFirst(series)] : [];
  });
}

/** Only the user marks shots, and only those that no other file depends on. */
export function seriesMembers(series: Shot[]): FormedMember[] {
  const shots = series.map(([keeper]) => keeper);
  const removed = chosenForRemoval(series.filter((shot) => shot.length === 1).flat(), shots);
  const stayers = shots.filter((shot) => !removed.has(shot));
  const [keeper] = stayers;
  const dependable = stayers.find(isDependable) ?? keeper;
  const sharpest = ranked(shots, [['sharpest', ({ picture }) => picture.sharpness]], ({ picture }) => picture.hash)[0];
  const isSharpest = keeper.picture.sharpness === sharpest.picture.sharpness;
  const code = keeper.choices.similar ? 'your-keeper' : isSharpest ? 'sharpest' : 'sharpest-remaining';
  return [
    { ...staying(keeper), relation: 'keeper', of: null, reasons: [{ code }] },
    ...shots
      .filter((shot) => shot !== keeper)
      .map((file): FormedMember => ({
        ...staying(file),
        relation: 'similar',
        of: keeper,
        reasons: [{ code: file === sharpest && !isSharpest ? 'sharpest' : 'another-shot' }],
        ...(removed.has(file) && { suggestion: 'remove', chosen: true, of: dependable }),
      })),
  ];
}
