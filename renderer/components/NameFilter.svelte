<!-- The field that Ctrl+F goes to. Spaces around the text don't count, and Enter hands the keys back to the photos. -->
<script lang="ts">
  import { useCommands } from '../lib/commands.ts';

  let { value, onchange }: { value: string | undefined; onchange(name: string | undefined): void } = $props();

  let field: HTMLInputElement;
  useCommands({ filter: () => field.select() });

  // The field keeps a space that was just typed, since another word may follow.
  $effect(() => {
    if (field.value.trim() !== (value ?? '')) field.value = value ?? '';
  });
</script>

<input
  bind:this={field}
  class="field"
  type="search"
  placeholder="Filter by name"
  aria-label="Filter by name"
  oninput={() => onchange(field.value.trim() || undefined)}
  onkeydown={({ key }) => (key === 'Enter' || key === 'ArrowDown') && field.blur()}
/>

<style>
  input {
    flex: 0 8 170px;
  }
</style>
