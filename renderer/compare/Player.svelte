<!-- A video in a pane. -->
<script lang="ts">
  import Film from '@lucide/svelte/icons/film';
  import Empty from '../components/Empty.svelte';
  import { api, videoUrl, type Photo } from '../lib/api.ts';

  let { photo }: { photo: Photo } = $props();
  let fails = $state(false);
</script>

<div>
  {#if photo.offline}
    <Empty icon={Film} title="This video’s drive is offline" />
  {:else if fails}
    <Empty icon={Film} title="This video can’t be played here">
      <button class="button" onclick={() => api.desktop.openPhoto(photo.id)}>Open in default app</button>
    </Empty>
  {:else}
    <!-- Of a video whose pictures it can't decode, Chromium would play the sound alone. -->
    <!-- svelte-ignore a11y_media_has_caption -->
    <video
      src={videoUrl(photo.contentId)}
      controls
      controlslist="nodownload nofullscreen noremoteplayback"
      onloadedmetadata={({ currentTarget }) => (fails = currentTarget.videoWidth === 0)}
      onerror={() => (fails = true)}
    ></video>
  {/if}
</div>

<style>
  div {
    position: absolute;
    inset: 0;
    display: flex;
    cursor: default;
  }

  video {
    width: 100%;
  }
</style>
