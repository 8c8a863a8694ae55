<script lang="ts">
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import IconButton from '../components/IconButton.svelte';
  import { api, type Progress } from '../lib/api.ts';
  import { duration, number } from '../lib/format.ts';
  import { Pace } from './pace.ts';

  let { progress }: { progress: Progress } = $props();

  const TITLES = { idle: '', listing: 'Looking for photos', reading: 'Reading photos', comparing: 'Comparing photos' };
  const pace = new Pace();
  const rate = $derived(pace.measure(progress, performance.now()));
  const counted = $derived(progress.phase !== 'listing' && progress.total > 0);
</script>

<section aria-label="Scan">
  <div class="row">
    <div class="grow">
      <strong>{progress.paused ? 'Paused' : TITLES[progress.phase]}</strong>
      <p class="muted">{number(progress.done)} {counted ? `of ${number(progress.total)}` : 'found'}</p>
    </div>
    {#if progress.paused}
      <IconButton icon={Play} label="Resume" onclick={() => api.scanner.resume()} />
    {:else}
      <IconButton icon={Pause} label="Pause" onclick={() => api.scanner.pause()} />
    {/if}
  </div>
  {#if counted}
    <progress aria-label="Progress" value={progress.done} max={progress.total}></progress>
  {:else if !progress.paused}
    <progress aria-label="Progress"></progress>
  {/if}
  <p class="muted one-line">
    {#if rate && counted}
      {number(Number(rate.perSecond.toPrecision(2)))} a second · {duration(rate.secondsLeft)} left
    {:else}
      {counted && !progress.paused ? 'Estimating time…' : 'You can review meanwhile'}
    {/if}
  </p>
</section>

<style>
  section {
    display: grid;
    grid-template-columns: 100%;
    gap: 6px;
    margin: 8px 0;
    padding: 10px 12px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--page);
  }

  p {
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }
</style>
