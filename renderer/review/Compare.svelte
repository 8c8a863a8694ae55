<!-- The selected photo beside the one that stays for it. Opening it leaves the selection where it is. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import Grid from '@lucide/svelte/icons/grid-2x2';
  import Info from '@lucide/svelte/icons/info';
  import { untrack } from 'svelte';
  import { Comparison, habits } from '../compare/comparison.svelte.ts';
  import Findings from '../compare/Findings.svelte';
  import { Modes } from '../compare/modes.svelte.ts';
  import ModeSwitch from '../compare/ModeSwitch.svelte';
  import ReadAhead from '../compare/ReadAhead.svelte';
  import Stage from '../compare/Stage.svelte';
  import ZoomControls from '../compare/ZoomControls.svelte';
  import CommandButton from '../components/CommandButton.svelte';
  import FullWindow from '../components/FullWindow.svelte';
  import type { Group, Member } from '../lib/api.ts';
  import type { Handlers } from '../lib/commands.ts';
  import { number } from '../lib/format.ts';
  import Caption from './Caption.svelte';
  import { reviewCommands } from './commands.ts';
  import Filmstrip from './Filmstrip.svelte';
  import { partnerIn, type Review } from './review.svelte.ts';

  let { review }: { review: Review } = $props();

  // The last pair stays on screen while the next one loads.
  let last: { group: Group; left: Member; right: Member };
  const { group, left, right } = $derived.by(() => {
    const { group, member } = review;
    if (!group || (!member && last)) return last;
    const find = (id?: number) => group.members.find(({ photo }) => photo.id === id && id !== group.keeper.photo.id);
    // Beside a selected keeper stays the photo that it was compared with.
    const other = member?.photo.id === group.keeper.photo.id ? undefined : member;
    const right = other ?? find(last?.right.photo.id) ?? find(last?.left.photo.id) ?? partnerIn(group);
    const left = (group.kind === 'duplicates' && find(right.of?.id)) || group.keeper;
    return (last = { group, left, right });
  });

  const comparison = new Comparison(() => [left.photo, right.photo]);
  const { viewport } = comparison;
  const modes = new Modes();

  const commands: Handlers = {
    ...reviewCommands(untrack(() => review)),
    ...viewport.commands,
    ...modes.commands,
  };
  const groups = $derived(review.ids?.length ?? 0);
</script>

<FullWindow
  label="Compare"
  title="Group {number(review.row + 1)} of {number(groups)}"
  subtitle="Photo {number(review.column + 1)} of {number(group.size)}"
  {commands}
  onclose={() => review.enlarge(undefined)}
>
  {#snippet middle()}
    <ModeSwitch />
  {/snippet}
  {#snippet tools()}
    <ZoomControls {viewport} />
    <CommandButton icon={Grid} command="survey" />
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
        flipped={modes.flipped}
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
