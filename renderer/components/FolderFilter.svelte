<script lang="ts">
  import { library } from '../lib/library.svelte.ts';
  import FilterMenu from './FilterMenu.svelte';

  let { value, onchange }: { value: string | undefined; onchange(folder: string | undefined): void } = $props();

  const options = $derived([...library.folderNames].map(([value, label]) => ({ value, label })));
</script>

<FilterMenu label="Folder" all="All folders" {options} {value} {onchange} />
