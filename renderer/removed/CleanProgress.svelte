<!-- How far the plan or the clean-up has got, for as long as this is shown. -->
<script lang="ts">
  import Empty from '../components/Empty.svelte';
  import { api, type CleanProgress } from '../lib/api.ts';
  import { number } from '../lib/format.ts';

  const POLL_MS = 150;
  const TITLES = {
    idle: 'Starting',
    comparing: 'Comparing with the other folders',
    checking: 'Checking the files',
    moving: 'Checking and moving the files',
  };

  let progress = $state.raw<CleanProgress>({ phase: 'idle', done: 0, total: 0 });
  const { phase, done, total } = $derived(progress);

  $effect(() => {
    const poll = setInterval(async () => {
      const now = await api.removal.progress();
      if (now.phase !== 'idle') progress = now;
    }, POLL_MS);
    return () => clearInterval(poll);
  });
</script>

<Empty title={TITLES[phase]} text={total ? `${number(done)} of ${number(total)}` : undefined}>
  {#if total}<progress aria-label="Progress" value={done} max={total}></progress>{/if}
</Empty>

<style>
  progress {
    width: 280px;
  }
</style>
