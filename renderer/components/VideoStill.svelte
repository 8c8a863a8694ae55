<!-- A video's first frame where Chromium can decode it, and otherwise an icon. It fills its parent. -->
<script lang="ts" module>
  import pLimit from 'p-limit';

  const LONG_SIDE = 320;
  const STILL_AT_SECONDS = 0.1;
  const PATIENCE_MS = 10_000;
  /** A decoder holds several frames at full size, so few run at once, and each only until its frame is drawn. */
  const inTurn = pLimit(2);
</script>

<script lang="ts">
  import Film from '@lucide/svelte/icons/film';
  import { videoUrl } from '../lib/api.ts';

  let { contentId, fit }: { contentId: number; fit: 'cover' | 'contain' } = $props();
  let drawn = $state(false);

  async function draw(canvas: HTMLCanvasElement) {
    if (!canvas.isConnected) return;
    const video = Object.assign(document.createElement('video'), { muted: true, src: videoUrl(contentId) });
    await new Promise((resolve) => {
      // When data has loaded, the frame may not be ready to draw. After a seek it is.
      video.onloadedmetadata = () => (video.currentTime = Math.min(STILL_AT_SECONDS, video.duration / 2));
      video.onseeked = video.onerror = resolve;
      setTimeout(resolve, PATIENCE_MS);
    });
    const { videoWidth: width, videoHeight: height } = video;
    if (width > 0 && video.readyState >= video.HAVE_CURRENT_DATA) {
      const scale = LONG_SIDE / Math.max(width, height);
      Object.assign(canvas, { width: width * scale, height: height * scale });
      canvas.getContext('2d')?.drawImage(video, 0, 0, canvas.width, canvas.height);
      drawn = true;
    }
    video.removeAttribute('src');
    video.load();
  }
</script>

<span class="muted" data-video={drawn ? 'frame' : 'icon'}>
  {#if !drawn}<Film size={24} strokeWidth={1.5} />{/if}
  <canvas hidden={!drawn} style:object-fit={fit} {@attach (canvas) => void inTurn(() => draw(canvas))}></canvas>
</span>

<style>
  span {
    position: relative;
    display: grid;
    place-items: center;
    width: 100%;
    height: 100%;
    border-radius: inherit;
    background: var(--well);
  }

  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
    border-radius: inherit;
  }
</style>
