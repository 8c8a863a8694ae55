<!-- All the frames of a group at once. One zoom shows the same spot of the scene in each. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import { untrack } from 'svelte';
  import Pane from '../compare/Pane.svelte';
  import Picture from '../compare/Picture.svelte';
  import ZoomControls from '../compare/ZoomControls.svelte';
  import CommandButton from '../components/CommandButton.svelte';
  import FullWindow from '../components/FullWindow.svelte';
  import Name from '../components/Name.svelte';
  import PhotoBadges from '../components/PhotoBadges.svelte';
  import type { Member } from '../lib/api.ts';
  import type { Handlers } from '../lib/commands.ts';
  import { nameOf, number } from '../lib/format.ts';
  import Choice from './Choice.svelte';
  import { reviewCommands, showMemberMenu } from './commands.ts';
  import { isRejected } from './decisions.ts';
  import { MEMBER_PAGE } from './group-cache.ts';
  import RelationChip from './RelationChip.svelte';
  import type { Review } from './review.svelte.ts';
  import { columnsFor, Surveyor } from './survey.svelte.ts';
  import { describeMember } from './words.ts';

  let { review }: { review: Review } = $props();

  const CAPTION = 34;
  /** Narrower frames have room for a name alone. */
  const ROOMY = 300;

  // The last frames stay on screen while the next ones load.
  let last: Member[] = [];
  const members = $derived.by(() => {
    last = (review.group && review.groups.pageWith(review.group, review.column)) ?? last;
    return last;
  });
  const first = $derived(review.column - (review.column % MEMBER_PAGE));
  const size = $derived(review.group?.size ?? 0);
  const groups = $derived(review.ids?.length ?? 0);

  let width = $state(0);
  let height = $state(0);
  const columns = $derived(columnsFor(members.length, members[0].photo.facts, { width, height }, CAPTION));

  const surveyor = new Surveyor(
    () => members.map(({ photo }) => photo),
    () => review.member?.photo,
  );
  const { viewport } = surveyor;
  const commands: Handlers = { ...reviewCommands(untrack(() => review)), ...viewport.commands };
</script>

<FullWindow
  label="Survey"
  title="Group {number(review.row + 1)} of {number(groups)}"
  subtitle={size > MEMBER_PAGE
    ? `Photos ${number(first + 1)} to ${number(first + members.length)} of ${number(size)}`
    : `${size} photos`}
  {commands}
  onclose={() => review.enlarge(undefined)}
>
  {#snippet tools()}
    <ZoomControls {viewport} />
    <CommandButton icon={ChevronUp} command="up" disabled={review.row === 0} />
    <CommandButton icon={ChevronDown} command="down" disabled={review.row >= groups - 1} />
  {/snippet}

  <div class="frames grow" bind:clientWidth={width} bind:clientHeight={height} style:--columns={columns}>
    {#each members as member (member.photo.id)}
      {const { photo } = $derived(member)}
      {const placed = $derived(surveyor.place(photo))}
      <article
        aria-label={nameOf(photo.path)}
        aria-current={review.member?.photo.id === photo.id}
        onpointerdown={() => review.selectPhoto(review.row, photo.id)}
        onpointermove={() => surveyor.pointAt(photo)}
        onpointerleave={() => surveyor.pointAt(undefined)}
        oncontextmenu={(event) => review.group && showMemberMenu(event, review, review.group, member)}
      >
        <Pane {viewport} label="The picture">
          {#key photo.contentId}<Picture {placed} {viewport} small />{/key}
          <PhotoBadges {photo} marked={isRejected(member)} />
          {#if member.relation === 'keeper'}<span class="keeper"><RelationChip {member} /></span>{/if}
          {#if surveyor.isAdrift(photo)}<span class="chip over-photo adrift">Not aligned</span>{/if}
        </Pane>
        <div class="row caption" style:height="{CAPTION}px" title={describeMember(member)}>
          <h3 class="grow"><Name path={photo.path} /></h3>
          {#if width / columns >= ROOMY}<Choice {member} />{/if}
        </div>
      </article>
    {/each}
  </div>
</FullWindow>

<style>
  .frames {
    display: grid;
    grid-auto-rows: minmax(0, 1fr);
    grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
    padding: 4px;
  }

  article {
    display: flex;
    flex-direction: column;
    padding: 4px 4px 0;
    border-radius: 8px;

    &[aria-current='true'] {
      background: var(--accent-soft);
      box-shadow: inset 0 0 0 1.5px var(--accent);
    }
  }

  .caption {
    flex: none;
    padding: 0 2px 0 6px;
  }

  h3 {
    font-size: 12px;
    font-weight: 500;
  }

  .keeper,
  .adrift {
    position: absolute;
    right: 6px;
    display: flex;
  }

  .keeper {
    top: 6px;
  }

  .adrift {
    bottom: 6px;
  }
</style>
