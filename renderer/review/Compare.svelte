<!-- The selected photo beside the one that stays for it. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import Info from '@lucide/svelte/icons/info';
  import { untrack } from 'svelte';
  import CommandButton from '../components/CommandButton.svelte';
  import FullWindow from '../components/FullWindow.svelte';
  import Segmented from '../components/Segmented.svelte';
  import type { Group, Member } from '../lib/api.ts';
  import { run, tooltip, type Handlers } from '../lib/commands.ts';
  import { number } from '../lib/format.ts';
  import { reviewCommands } from './commands.ts';
  import type { Review } from './review.svelte.ts';
  import Caption from './Caption.svelte';
  import { Comparison, habits } from '../compare/comparison.svelte.ts';
  import Filmstrip from './Filmstrip.svelte';
  import Findings from '../compare/Findings.svelte';
  import ReadAhead from '../compare/ReadAhead.svelte';
  import Stage, { type Mode } from '../compare/Stage.svelte';
  import ZoomControls from '../compare/ZoomControls.svelte';

  let { review }: { review: Review } = $props();

  const MODES: [Mode, string][] = [
    ['sideBySide', 'Side by side'],
    ['flip', 'Flip'],
    ['wipe', 'Wipe'],
    ['difference', 'Differences'],
  ];

  // The last pair stays on screen while the next one loads.
  let last: { group: Group; left: Member; right: Member };
  const { group, left, right } = $derived.by(() => {
    const { group, member } = review;
    if (!group || (!member && last)) return last;
    const right = member ?? group.members[1];
    const left = group.members.find(({ photo }) => photo.id === right.of?.id) ?? group.members[0];
    return (last = { group, left, right });
  });

  const comparison = new Comparison(() => [left.photo, right.photo]);
  const { viewport } = comparison;
  let flipped = $state(true);

  const commands: Handlers = {
    ...reviewCommands(untrack(() => review)),
    ...viewport.commands,
    ...Object.fromEntries(MODES.map(([mode]) => [mode, () => (habits.mode = mode)])),
    flip() {
      flipped = habits.mode !== 'flip' || !flipped;
      habits.mode = 'flip';
    },
    align: () => (habits.align = !habits.align),
    details: () => (habits.details = !habits.details),
  };
  const groups = $derived(review.ids?.length ?? 0);
</script>

<FullWindow
  label="Compare"
  title="Group {number(review.row + 1)} of {number(groups)}"
  subtitle="Photo {number(review.column + 1)} of {number(group.size)}"
  {commands}
  onclose={() => (review.comparing = false)}
>
  {#snippet middle()}
    <Segmented
      label="How to compare"
      value={habits.mode}
      options={MODES.map(([value, label]) => ({ value, label, title: tooltip(value) }))}
      onchange={run}
    />
  {/snippet}
  {#snippet tools()}
    <ZoomControls {viewport} />
    <CommandButton icon={Info} command="details" aria-pressed={habits.details} />
    <CommandButton icon={ChevronUp} command="up" disabled={review.row === 0} />
    <CommandButton icon={ChevronDown} command="down" disabled={review.row >= groups - 1} />
  {/snippet}

  <div class="body grow">
    <div class="pair grow">
      <Findings {comparison} />
      <Stage
        first={comparison.first}
        second={comparison.second}
        aligned={comparison.aligned}
        map={comparison.map}
        mode={habits.mode}
        {flipped}
        {viewport}
      />
      <div class="captions">
        <Caption {review} {group} member={left} other={right} showsDetails={habits.details} />
        <Caption {review} {group} member={right} other={left} showsDetails={habits.details} />
      </div>
    </div>
    <Filmstrip {review} {group} />
    <ReadAhead photos={review.upcoming} />
  </div>
</FullWindow>

<style>
  .body,
  .pair,
  .captions {
    display: flex;
  }

  .pair {
    flex-direction: column;
  }

  .captions {
    flex: none;
    max-height: 40%;
    overflow-y: auto;
    background: linear-gradient(var(--line) 0 0) center / 1px 100% no-repeat;
  }
</style>
