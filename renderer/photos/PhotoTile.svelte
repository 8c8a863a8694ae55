<script lang="ts">
  import PhotoBadges from '../components/PhotoBadges.svelte';
  import Thumbnail from '../components/Thumbnail.svelte';
  import type { Photo } from '../lib/api.ts';
  import { takeFocus } from '../lib/focus.ts';
  import { nameOf } from '../lib/format.ts';
  import { photoItems, showMenu } from '../lib/menu.ts';

  interface Props {
    photo: Photo;
    selected: boolean;
    fit?: 'cover' | 'contain';
    onselect(): void;
    onopen(): void;
  }

  let { photo, selected, fit, onselect, onopen }: Props = $props();
</script>

<button
  data-photo
  aria-label={nameOf(photo.path)}
  title={nameOf(photo.path)}
  aria-current={selected}
  tabindex={selected ? 0 : -1}
  onpointerdown={onselect}
  onclick={() => (onselect(), onopen())}
  oncontextmenu={(event) => showMenu(event, photoItems(photo))}
  {@attach selected && takeFocus}
>
  <Thumbnail contentId={photo.contentId} {fit} />
  <PhotoBadges {photo} />
</button>

<style>
  button {
    position: absolute;
    inset: 0;
    width: 100%;
    border-radius: inherit;

    &[aria-current='true'] {
      outline: 3px solid var(--accent);
      outline-offset: 0;
    }
  }
</style>
