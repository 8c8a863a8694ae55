<script lang="ts">
  import Empty from '../components/Empty.svelte';
  import { api, type ArchiveProgress } from '../lib/api.ts';
  import { bytes, number } from '../lib/format.ts';

  let { progress }: { progress: ArchiveProgress } = $props();

  const TITLES = {
    idle: '',
    listing: 'Listing the files',
    checking: 'Comparing with your archive',
    copying: 'Copying and verifying',
    scanning: 'Adding the copies to your library',
  };
  const { phase, done, total } = $derived(progress);
  const amount = $derived(phase === 'copying' ? bytes : number);
</script>

<Empty
  title={TITLES[phase]}
  text={total ? `${amount(done)} of ${amount(total)}` : done ? `${number(done)} found` : undefined}
>
  <div>
    {#if total}<progress aria-label="Progress" value={done} max={total}></progress>{/if}
  </div>
  <button class="button" disabled={phase === 'scanning'} onclick={() => api.archive.cancel()}>Cancel</button>
</Empty>

<style>
  div {
    width: 280px;
    margin-bottom: 12px;
  }
</style>
