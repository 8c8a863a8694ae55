<script lang="ts">
  import Segmented from '../components/Segmented.svelte';
  import { run, tooltip } from '../lib/commands.ts';
  import { habits } from './comparison.svelte.ts';
  import { MODES } from './modes.svelte.ts';
</script>

<Segmented
  label="How to compare"
  value={habits.mode}
  options={MODES.map(([value, label]) => ({ value, label, title: tooltip(value) }))}
  onchange={run}
/>
