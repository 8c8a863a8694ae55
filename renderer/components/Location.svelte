<!-- The folder that a file is in, from the added folder down. -->
<script lang="ts">
  import { folderOf, trail } from '../lib/format.ts';
  import { library } from '../lib/library.svelte.ts';
  import Path from './Path.svelte';

  let { file }: { file: string } = $props();

  const path = $derived(folderOf(file));
</script>

<Path {path} text={trail(path, library.folderNames)} />
