<!-- The photos that the user has told apart, each decision with the way to take it back. -->
<script lang="ts">
  import { VList } from 'virtua/svelte';
  import Name from '../components/Name.svelte';
  import Thumbnail from '../components/Thumbnail.svelte';
  import { api, type Dismissal } from '../lib/api.ts';
  import { count, nameOf } from '../lib/format.ts';
  import { history } from '../lib/history.svelte.ts';
  import { live, paged } from '../lib/live.svelte.ts';
  import { notices } from '../lib/notices.svelte.ts';
  import { indices } from '../lib/numbers.ts';
  import Setting from './Setting.svelte';

  const ROW = 52;
  const ROWS_SHOWN = 5.5;

  const first = live(() => api.decisions.dismissals({ offset: 0, limit: 0 }));
  const total = $derived(first.current?.total ?? 0);
  const dismissalAt = paged(async (range) => (await api.decisions.dismissals(range)).items);

  function others({ size, takenOut, photos }: Dismissal): string {
    const more = size > 2 ? ` and ${count(size - 2, 'other')}` : '';
    return `${takenOut ? 'Taken out of the group of' : 'Told apart from'} ${nameOf(photos[1].path)}${more}`;
  }

  const takeBack = ({ id }: Dismissal) =>
    history.perform(async () => {
      await api.decisions.undismiss(id);
      notices.show({ text: 'These photos can be grouped again', undoable: true });
    });
</script>

<Setting
  title="Not duplicates"
  text={total ? 'These photos are never grouped with each other.' : 'Photos that you tell apart are listed here.'}
>
  {#if total}
    <div class="list" style:height="{Math.min(total, ROWS_SHOWN) * ROW + 2}px">
      <VList data={indices(total)} itemSize={ROW}>
        {#snippet children(index)}
          {const dismissal = $derived(dismissalAt(index))}
          <div class="row entry" style:height="{ROW}px">
            {#if dismissal}
              {const { path } = $derived(dismissal.photos[0])}
              {#each dismissal.photos.slice(0, 2) as { contentId }, place (place)}
                <span class="picture">
                  {#if contentId}<Thumbnail {contentId} />{/if}
                </span>
              {/each}
              <div class="grow">
                <Name {path} />
                <p class="muted one-line" title={others(dismissal)}>{others(dismissal)}</p>
              </div>
              <button class="button" aria-label="Take back: {nameOf(path)}" onclick={() => takeBack(dismissal)}>
                Take back
              </button>
            {/if}
          </div>
        {/snippet}
      </VList>
    </div>
  {/if}
</Setting>

<style>
  .list {
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--page);
  }

  .entry {
    padding: 0 10px 0 6px;
    box-shadow: 0 1px var(--line);
  }

  .picture {
    flex: none;
    width: 40px;
    height: 40px;
    border-radius: 5px;
    background: var(--well);
  }

  p {
    font-size: 12px;
  }
</style>
