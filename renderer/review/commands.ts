import type { Group, GroupChoice, Member } from '../lib/api.ts';
import type { Handlers } from '../lib/commands.ts';
import { commandItems, photoCommands, photoItems, showMenu } from '../lib/menu.ts';
import * as decisions from './decisions.ts';
import type { Review } from './review.svelte.ts';

/** Moving and deciding, the same in the list, in Compare and in the survey. */
export function reviewCommands(review: Review): Handlers {
  /** One group at a time while it fills the window. */
  const shape = (): Review['shape'] => (review.enlarged ? { across: 1, onScreen: 1 } : review.shape);
  const step = (by: 1 | -1): void =>
    review.layout === 'grid' && !review.enlarged ? review.goTo(review.row + by) : review.step(by);
  return {
    ...photoCommands(() => review.member?.photo),
    ...memberCommands(review, () => review),
    ...groupCommands(review),
    previous: () => step(-1),
    next: () => step(1),
    up: () => review.row >= shape().across && review.goTo(review.row - shape().across),
    down: () => review.row + 1 < (review.ids?.length ?? 0) && review.goTo(review.row + shape().across),
    pageUp: () => review.goTo(review.row - shape().onScreen),
    pageDown: () => review.goTo(review.row + shape().onScreen),
    first: () => review.goTo(0),
    last: () => review.goTo(Infinity),
    enlarge: () => review.enlarge('compare'),
    survey: () => review.enlarge(review.enlarged === 'survey' ? undefined : 'survey'),
  };
}

export function showMemberMenu(event: MouseEvent, review: Review, group: Group, member: Member): Promise<void> {
  const handlers = memberCommands(review, () => ({ group, member }));
  const hasEdits = member.shot?.files.some(({ role }) => role === 'edit');
  return showMenu(event, [
    ...commandItems(handlers, 'keep', 'remove'),
    ...(hasEdits ? commandItems(handlers, 'rejectWithEdits') : []),
    ...commandItems(handlers, 'makeKeeper', 'keepOnly', 'takeOut', 'separator'),
    ...photoItems(member.photo),
  ]);
}

function memberCommands(review: Review, target: () => { group?: Group; member?: Member }): Handlers {
  const on = (action: (group: Group, member: Member) => Promise<void>) => () => {
    const { group, member } = target();
    return group && member && action(group, member);
  };
  return {
    keep: on((_, member) => decisions.choose(member, 'keep')),
    remove: on((_, member) => decisions.choose(member, 'remove')),
    rejectWithEdits: on((_, member) => decisions.rejectWithEdits(member)),
    makeKeeper: on(decisions.makeKeeper),
    keepOnly: on((group, member) => decisions.keepOnly(review, group, member)),
    takeOut: on(decisions.takeOut),
    dismiss: on((group) => decisions.dismiss(review, group)),
  };
}

/** These are for the ticked groups while the user can see them, and otherwise for the selected one. */
function groupCommands(review: Review): Handlers {
  const on = (action: (ids: number[]) => Promise<void>) => () => {
    const ticked = review.enlarged ? [] : review.ticks.ids;
    const ids = ticked.length > 0 ? [...ticked] : review.group ? [review.group.id] : [];
    return ids.length > 0 && action(ids);
  };
  const decide = (action: Exclude<GroupChoice['action'], 'prefer-folder'>): (() => unknown) =>
    on((ids) => decisions.decideGroups(review, ids, { action }));
  return {
    accept: decide('accept'),
    keepAll: decide('keep-all'),
    startOver: decide('start-over'),
    ...(review.filter.kind === 'similar'
      ? { keepSharpest: decide('keep-sharpest') }
      : { preferFolder: on((ids) => decisions.preferFolder(review, ids)) }),
  };
}
