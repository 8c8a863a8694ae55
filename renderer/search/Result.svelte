<!-- One file among the results. The first of a capture can unfold the others. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';
  import Location from '../components/Location.svelte';
  import Name from '../components/Name.svelte';
  import { keyCaps } from '../lib/commands.ts';
  import { count, dimensions, formatName, sentence } from '../lib/format.ts';
  import type { Shown } from './shown.ts';

  interface Props {
    shown: Shown;
    selected: boolean;
    unfolded: boolean;
    ontoggle(): void;
    /** The picture. */
    children: Snippet;
  }

  let { shown, selected, unfolded, ontoggle, children }: Props = $props();

  const { photo, label, match } = $derived(shown);
  const leads = $derived(photo.id === match.photo.id);
  const Chevron = $derived(unfolded ? ChevronDown : ChevronRight);
</script>

<li class={{ unfolded }}>
  <div class="tile">
    {@render children()}
    {#if label}<span class={['chip', leads ? 'good' : 'over-photo']}>{sentence(label)}</span>{/if}
  </div>
  <p><Name path={photo.path} /></p>
  <p class="muted small">{dimensions(photo.facts)} · {formatName(photo.facts)}</p>
  <p class="muted small"><Location file={photo.path} /></p>
  {#if leads && match.files > 1}
    <button
      class="row small"
      aria-expanded={unfolded}
      title="Show or hide them ({keyCaps('details')})"
      tabindex={selected ? 0 : -1}
      onclick={ontoggle}
    >
      <Chevron size={13} />
      {count(match.files - 1, 'other version')}
    </button>
  {/if}
</li>

<style>
  li {
    padding: 6px;
    scroll-margin: 56px;
  }

  .unfolded {
    background: var(--hover);
  }

  .tile {
    position: relative;
    aspect-ratio: 4 / 3;
    margin-bottom: 6px;
    border-radius: 6px;
    background: var(--well);
  }

  .chip {
    position: absolute;
    top: 6px;
    left: 6px;
    pointer-events: none;
  }

  .small {
    font-size: 11.5px;
  }

  button {
    gap: 2px;
    height: 24px;
    margin-left: -3px;
    color: var(--accent);
    font-weight: 500;
  }
</style>
