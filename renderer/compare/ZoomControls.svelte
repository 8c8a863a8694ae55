<script lang="ts">
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import CommandButton from '../components/CommandButton.svelte';
  import { run, tooltip } from '../lib/commands.ts';
  import type { Viewport } from './viewport.svelte.ts';

  let { viewport }: { viewport: Viewport } = $props();
</script>

<CommandButton icon={ZoomOut} command="zoomOut" disabled={!viewport.zoomed} />
<button class="button quiet" title={tooltip('toggleZoom')} onclick={() => run('toggleZoom')}>
  {viewport.zoomed ? `${Math.round(viewport.zoom * 100)}%` : 'Fit'}
</button>
<CommandButton icon={ZoomIn} command="zoomIn" />

<style>
  button {
    width: 52px;
    font-variant-numeric: tabular-nums;
  }
</style>
