<!-- Fills its parent. The control around it names the photo. -->
<script lang="ts">
  import { thumbnailUrl } from '../lib/api.ts';
  import VideoStill from './VideoStill.svelte';

  let { contentId, fit = 'cover' }: { contentId: number; fit?: 'cover' | 'contain' } = $props();
  let missing = $state<number>();
</script>

{#if missing !== contentId}
  <img src={thumbnailUrl(contentId)} alt="" style:object-fit={fit} onerror={() => (missing = contentId)} />
{:else}
  <!-- The library has a thumbnail of everything but a video. -->
  <VideoStill {contentId} {fit} />
{/if}

<style>
  img {
    display: block;
    width: 100%;
    height: 100%;
    border-radius: inherit;
  }
</style>
