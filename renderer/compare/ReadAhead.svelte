<!-- Loads the photos that come next, unseen, so that stepping to them is instant. -->
<script lang="ts">
  import { pictureUrl, type Photo } from '../lib/api.ts';
  import { resolutions } from './resolution.ts';

  let { photos }: { photos: Photo[] } = $props();

  /** Those on screen are asked for first. */
  const DELAY_MS = 500;

  const urls = $derived(photos.map(({ contentId, facts }) => pictureUrl(contentId, resolutions(facts)[0])).join());
  let asked = $state<string[]>([]);

  $effect(() => {
    const wanted = urls.split(',').filter(Boolean);
    const timer = setTimeout(() => (asked = wanted), DELAY_MS);
    return () => clearTimeout(timer);
  });
</script>

{#each asked as src, index (index)}<img {src} alt="" hidden />{/each}
