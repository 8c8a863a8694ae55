<!-- The line above the photos: how they lie against each other, and what differs. -->
<script lang="ts">
  import Link from '@lucide/svelte/icons/link-2';
  import Unlink from '@lucide/svelte/icons/unlink-2';
  import type { Rectangle } from '../lib/api.ts';
  import { run, tooltip } from '../lib/commands.ts';
  import { habits, type Comparison } from './comparison.svelte.ts';
  import { describeFraming, sharedBounds, showsMore } from './geometry.ts';

  let { comparison }: { comparison: Comparison } = $props();

  const { first, second, transform, aligned, map, viewport } = $derived(comparison);
  let visited = 0;

  function showNext(spots: Rectangle[]) {
    const { x, y, width, height } = spots[visited++ % spots.length];
    const margin = Math.max(width / 2, height / 2, viewport.bounds.width / 25);
    viewport.show({ x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin });
  }
</script>

<div class="row findings">
  <button
    class="button quiet"
    aria-pressed={aligned}
    title={tooltip('align')}
    disabled={!transform || habits.mode === 'difference'}
    onclick={() => run('align')}
  >
    {#if aligned}<Link size={15} /> Aligned{:else}<Unlink size={15} /> Align{/if}
  </button>
  <p class="grow one-line" role="status">
    {#if first.photo.facts.format === 'video'}
      These videos have the same bytes
    {:else if comparison.failure}
      <span title={comparison.failure}>These two could not be compared. {comparison.failure}</span>
    {:else if transform === null}
      <span class="muted">These two don’t line up, so each is shown as it was saved</span>
    {:else if habits.mode === 'difference'}
      {map?.summary ?? 'Looking for differences…'}
    {:else if second && aligned}
      {describeFraming(first, second).join(' · ')}
    {:else if second}
      <span class="muted">Each is shown as it was saved</span>
    {/if}
  </p>

  {#if habits.mode === 'difference'}
    {#if map?.spots.length}
      <button class="button" onclick={() => showNext(map.spots)}>
        {map.spots.length === 1 ? 'Zoom to it' : 'Zoom to the next'}
      </button>
    {/if}
    <label class="row muted"><input type="checkbox" bind:checked={habits.ignoreTone} /> Ignore tone and colour</label>
  {:else if second && aligned && (showsMore(first, second) || showsMore(second, first))}
    <button class="button quiet" onclick={() => viewport.show(sharedBounds(first, second))}>
      Zoom to what both show
    </button>
  {/if}
  {#if habits.mode === 'flip'}<button class="button" onclick={() => run('flip')}>Flip <kbd>F</kbd></button>{/if}
</div>

<style>
  .findings {
    flex: none;
    height: 38px;
    padding: 0 12px;
    background: var(--panel);
    font-size: 12.5px;
  }

  .button {
    height: 26px;
  }

  .button[aria-pressed='true'] {
    opacity: 1;
  }

  kbd {
    padding-block: 0;
  }

  label {
    gap: 4px;
  }
</style>
