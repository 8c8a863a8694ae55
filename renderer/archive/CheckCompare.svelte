<!-- A checked file beside the archive's, or alone when the archive has nothing of it. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import FileIcon from '@lucide/svelte/icons/file';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Info from '@lucide/svelte/icons/info';
  import { checkWords } from '../../core/model/reasons/checks.ts';
  import { Comparison, habits } from '../compare/comparison.svelte.ts';
  import Details from '../compare/Details.svelte';
  import Findings from '../compare/Findings.svelte';
  import { Modes } from '../compare/modes.svelte.ts';
  import ModeSwitch from '../compare/ModeSwitch.svelte';
  import Pane from '../compare/Pane.svelte';
  import Picture from '../compare/Picture.svelte';
  import Stage from '../compare/Stage.svelte';
  import ZoomControls from '../compare/ZoomControls.svelte';
  import CommandButton from '../components/CommandButton.svelte';
  import Empty from '../components/Empty.svelte';
  import FullWindow from '../components/FullWindow.svelte';
  import Name from '../components/Name.svelte';
  import { api, type Photo, type ShownFile } from '../lib/api.ts';
  import type { Handlers } from '../lib/commands.ts';
  import { nameOf, number, sentence } from '../lib/format.ts';
  import { STATUS_WORDS } from './checking.svelte.ts';

  interface Props {
    fileAt(index: number): ShownFile | undefined;
    /** It starts at a file that has a picture. */
    index: number;
    total: number;
    onclose(): void;
  }

  let { fileAt, index = $bindable(), total, onclose }: Props = $props();

  // The last file stays on screen while the next one loads, and the last pair stands in for a file with no picture.
  let lastFile: ShownFile;
  let lastPair: [Photo, Photo];
  const file = $derived.by(() => (lastFile = fileAt(index) ?? lastFile));
  const { photo, counterpart } = $derived(file);
  const pair = $derived.by(() => (lastPair = photo ? [counterpart ?? photo, photo] : lastPair));

  const comparison = new Comparison(
    () => pair,
    async () => file.transform ?? null,
  );
  const { viewport } = comparison;
  const modes = new Modes();

  const commands: Handlers = {
    ...viewport.commands,
    ...modes.commands,
    previous: () => (index = Math.max(0, index - 1)),
    next: () => (index = Math.min(total - 1, index + 1)),
    reveal: () => photo && api.desktop.revealPhoto(photo.id),
    open: () => photo && api.desktop.openPhoto(photo.id),
  };
</script>

{#snippet caption(own: Photo, other: Photo | undefined, chip: string, note: string)}
  <section class="grow" aria-label={chip}>
    <div class="row"><span class="chip">{chip}</span><strong class="grow"><Name path={own.path} /></strong></div>
    <p>{note}</p>
    {#if habits.details}<Details photo={own} {other} />{/if}
  </section>
{/snippet}

<FullWindow
  label="Compare"
  title={nameOf(file.path)}
  subtitle="{number(index + 1)} of {number(total)}"
  {commands}
  {onclose}
>
  {#snippet middle()}{#if photo && counterpart}<ModeSwitch />{/if}{/snippet}
  {#snippet tools()}
    {#if photo}
      <ZoomControls {viewport} />
      <CommandButton icon={Info} command="details" aria-pressed={habits.details} />
      <CommandButton icon={FolderOpen} command="reveal" />
    {/if}
    <CommandButton icon={ChevronLeft} command="previous" disabled={index === 0} />
    <CommandButton icon={ChevronRight} command="next" disabled={index >= total - 1} />
  {/snippet}

  {#if photo}
    {#if counterpart}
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
    {:else}
      <Pane {viewport} label="Photo">
        {#key photo.id}<Picture placed={comparison.first} {viewport} />{/key}
      </Pane>
    {/if}
    <div class="captions">
      {#if counterpart}{@render caption(
          counterpart,
          photo,
          'In your archive',
          counterpart.offline ? 'Its drive is offline' : 'The closest file that it has',
        )}{/if}
      {@render caption(photo, counterpart, STATUS_WORDS[file.status].label, sentence(checkWords(file.reason)))}
    </div>
  {:else}
    <Empty icon={FileIcon} title={nameOf(file.path)} text={sentence(checkWords(file.reason))} />
  {/if}
</FullWindow>

<style>
  .captions {
    display: flex;
    flex: none;
    max-height: 40%;
    overflow-y: auto;
  }

  section {
    display: grid;
    grid-template-columns: 100%;
    align-content: start;
    gap: 6px;
    padding: 12px 20px;
  }
</style>
