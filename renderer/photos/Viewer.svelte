<!-- One photo in the whole window. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import ExternalLink from '@lucide/svelte/icons/external-link';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Info from '@lucide/svelte/icons/info';
  import ScanSearch from '@lucide/svelte/icons/scan-search';
  import { untrack } from 'svelte';
  import { habits } from '../compare/comparison.svelte.ts';
  import Details from '../compare/Details.svelte';
  import Navigator from '../compare/Navigator.svelte';
  import Pane from '../compare/Pane.svelte';
  import Picture from '../compare/Picture.svelte';
  import { Viewport } from '../compare/viewport.svelte.ts';
  import ZoomControls from '../compare/ZoomControls.svelte';
  import CommandButton from '../components/CommandButton.svelte';
  import FullWindow from '../components/FullWindow.svelte';
  import type { Photo } from '../lib/api.ts';
  import { run, tooltip, type Handlers } from '../lib/commands.ts';
  import { nameOf, number } from '../lib/format.ts';
  import { photoCommands } from '../lib/menu.ts';
  import type { Selection } from './selection.svelte.ts';

  interface Props {
    /** The selected photo, absent while it loads. */
    photo: Photo | undefined;
    selection: Selection;
    onmove(index: number): void;
    onclose(): void;
  }

  let { photo: loaded, selection, onmove, onclose }: Props = $props();

  // The last photo stays on screen until the next has loaded.
  let last: Photo | undefined;
  const photo = $derived.by(() => (last = loaded ?? last));
  const contentId = $derived(photo?.contentId);
  const { index, total } = $derived(selection);

  const viewport = new Viewport(() => ({
    x: 0,
    y: 0,
    width: photo?.facts.width ?? 1,
    height: photo?.facts.height ?? 1,
  }));
  $effect(() => {
    void contentId;
    untrack(() => viewport.fit());
  });

  const commands: Handlers = {
    ...photoCommands(() => photo),
    ...viewport.commands,
    previous: () => onmove(index - 1),
    next: () => onmove(index + 1),
    first: () => onmove(0),
    last: () => onmove(total - 1),
    details: () => (habits.details = !habits.details),
  };
</script>

{#if photo}
  <FullWindow
    label="Viewer"
    title={nameOf(photo.path)}
    subtitle="{number(index + 1)} of {number(total)}"
    {commands}
    {onclose}
  >
    {#snippet tools()}
      <ZoomControls {viewport} />
      <CommandButton icon={Info} command="details" aria-pressed={habits.details} />
      <CommandButton icon={FolderOpen} command="reveal" />
      <CommandButton icon={ExternalLink} command="open" />
      <CommandButton icon={ChevronLeft} command="previous" disabled={index === 0} />
      <CommandButton icon={ChevronRight} command="next" disabled={index >= total - 1} />
      <button class="button" title={tooltip('findSimilar')} onclick={() => run('findSimilar')}>
        <ScanSearch size={14} /> Find similar
      </button>
    {/snippet}
    <Pane {viewport} label="Photo">
      {#key photo.contentId}<Picture placed={{ photo, matrix: new DOMMatrix() }} {viewport} />{/key}
      <Navigator {photo} {viewport} />
    </Pane>
    {#if habits.details}<div class="details"><Details {photo} /></div>{/if}
  </FullWindow>
{/if}

<style>
  .details {
    min-height: 86px;
    padding: 12px 20px;
    border-top: 1px solid var(--line);
  }
</style>
