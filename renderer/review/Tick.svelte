<!-- Ticks a group. With Shift, it ticks all the groups from the one that was ticked last. -->
<script lang="ts">
  import { tooltip } from '../lib/commands.ts';
  import type { Review } from './review.svelte.ts';

  let { review, id, row }: { review: Review; id: number; row: number } = $props();
</script>

<input
  type="checkbox"
  aria-label="Tick group {row + 1}"
  title={tooltip('tick')}
  checked={review.ticks.has(id)}
  onclick={({ shiftKey, currentTarget }) => {
    review.ticks.toggle(id, shiftKey);
    currentTarget.checked = review.ticks.has(id);
  }}
/>

<style>
  input {
    flex: none;
    width: 15px;
    height: 15px;
    margin: 0;
  }
</style>
