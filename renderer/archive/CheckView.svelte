<!-- Is everything in a folder in the archive? -->
<script lang="ts">
  import FolderCheck from '@lucide/svelte/icons/folder-check';
  import Empty from '../components/Empty.svelte';
  import Toolbar from '../components/Toolbar.svelte';
  import type { Overview } from '../lib/api.ts';
  import CheckProgress from './CheckProgress.svelte';
  import CheckResult from './CheckResult.svelte';
  import { checking } from './checking.svelte.ts';
  import PastImports from './PastImports.svelte';

  let { overview }: { overview: Overview } = $props();

  const { lastCheck, imports } = $derived(overview);
  let showsImports = $state(false);
</script>

<Toolbar title="Check a folder" subtitle={checking.work?.folder ?? lastCheck?.folder}>
  {#if !checking.work}
    {#if imports.length}<button class="button quiet" onclick={() => (showsImports = true)}>Past imports…</button>{/if}
    {#if lastCheck}
      <button class="button" onclick={() => checking.check(lastCheck.folder)}>Check again</button>
      <button class="button" onclick={() => checking.choose()}>Check another…</button>
    {/if}
  {/if}
</Toolbar>

{#if checking.work}
  <CheckProgress progress={checking.work.progress} />
{:else if lastCheck}
  {#key lastCheck.at}<CheckResult check={lastCheck} {overview} />{/key}
{:else}
  <Empty
    icon={FolderCheck}
    title="Is everything on a card or an old drive in your archive?"
    text="Every file in it is compared with your other folders. It is not added, and nothing in it changes."
  >
    <button class="button primary large" onclick={() => checking.choose()}>Choose a folder…</button>
  </Empty>
{/if}

{#if showsImports && imports.length}<PastImports {imports} onclose={() => (showsImports = false)} />{/if}
