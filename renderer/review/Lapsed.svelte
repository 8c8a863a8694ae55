<!-- Says that files which the user marked stay after all, until the user has taken note. -->
<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { api } from '../lib/api.ts';
  import { count } from '../lib/format.ts';
  import { history } from '../lib/history.svelte.ts';
  import { live } from '../lib/live.svelte.ts';
  import { notices } from '../lib/notices.svelte.ts';

  const lapsed = live(() => api.decisions.lapsed());
  const files = $derived(lapsed.current ?? []);
  const title = $derived(
    `${count(files.length, 'file')} that you marked ${files.length === 1 ? 'is' : 'are'} no longer marked`,
  );

  const show = () =>
    notices.ask({
      title,
      text: 'A mark lapses when its file changes, or when the photo that was to stay for it changes or goes.',
      files: files.map(({ path }) => ({ path, reason: 'It stays' })),
    });
  const forget = () => {
    const ids = files.map(({ id }) => id);
    return history.perform(() => api.decisions.choose(ids, null));
  };
</script>

{#if files.length}
  <div class="row" role="status">
    <TriangleAlert size={15} />
    <p class="grow one-line">{title}, since something has changed.</p>
    <button class="button" onclick={show}>Show</button>
    <button class="button" onclick={forget}>Leave unmarked</button>
  </div>
{/if}

<style>
  div {
    flex: none;
    height: 42px;
    padding: 0 var(--gutter);
    background: var(--notice-soft);
    color: var(--notice);
  }

  button {
    color: var(--text);
  }
</style>
