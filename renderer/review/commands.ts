import type { Group, Member } from '../lib/api.ts';
import type { Handlers } from '../lib/commands.ts';
import { commandItems, photoCommands, photoItems, showMenu } from '../lib/menu.ts';
import * as decisions from './decisions.ts';
import type { Review } from './review.svelte.ts';

/** Moving and deciding, the same in the list and in Compare. */
export function reviewCommands(review: Review): Handlers {
  return {
    ...photoCommands(() => review.member?.photo),
    ...decisionCommands(review, () => review),
    previous: () => review.step(-1),
    next: () => review.step(1),
    up: () => review.goTo(review.row - 1, 0),
    down: () => review.goTo(review.row + 1, 0),
    enlarge: () => review.compare(),
  };
}

export function showMemberMenu(event: MouseEvent, review: Review, group: Group, member: Member): Promise<void> {
  const handlers = decisionCommands(review, () => ({ group, member }));
  return showMenu(event, [
    ...commandItems(handlers, 'keep', 'remove', 'makeKeeper', 'keepOnly'),
    { label: 'Take out of this group', enabled: member.of !== null, run: () => decisions.dismiss(group, member) },
    'separator',
    ...photoItems(member.photo),
  ]);
}

function decisionCommands(review: Review, target: () => { group?: Group; member?: Member }): Handlers {
  const on = (action: (group: Group, member: Member) => Promise<void>) => () => {
    const { group, member } = target();
    review.select(review.row, review.column); // Holds on to the photo, now that it has loaded.
    return group && member && action(group, member);
  };
  return {
    keep: on((_, member) => decisions.choose(member, 'keep')),
    remove: on((_, member) => decisions.choose(member, 'remove')),
    makeKeeper: on(decisions.makeKeeper),
    keepOnly: on(decisions.keepOnly),
    keepAll: on(decisions.keepAll),
    dismiss: on((group) => decisions.dismiss(group)),
  };
}
