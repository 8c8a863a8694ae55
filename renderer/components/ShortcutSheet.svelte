<script lang="ts">
  import Sheet from './Sheet.svelte';
  import type { Command } from '../lib/api.ts';
  import { keyCaps, shortcuts } from '../lib/commands.ts';

  let { onclose }: { onclose(): void } = $props();

  const sections = Map.groupBy(Object.keys(shortcuts) as Command[], (command) => shortcuts[command].section);
</script>

<Sheet title="Keyboard shortcuts" width={880} {onclose}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (in a small window it scrolls) -->
  <div class="scroller" tabindex="0" role="group" aria-label="Shortcuts">
    <div class="columns">
      {#each sections as [section, commands] (section)}
        <section>
          <h3 class="muted">{section}</h3>
          <dl>
            {#each commands as command (command)}
              <div class="row">
                <dt class="grow">{shortcuts[command].label}</dt>
                <dd class="row muted">
                  {#each keyCaps(command) as cap (cap)}<kbd>{cap}</kbd>{/each}
                </dd>
              </div>
            {/each}
          </dl>
        </section>
      {/each}
    </div>
  </div>
  {#snippet buttons()}<button class="button" onclick={onclose}>Close</button>{/snippet}
</Sheet>

<style>
  .scroller {
    margin-right: -16px;
    padding-right: 16px;
    overflow-y: auto;
  }

  .columns {
    columns: 3;
    column-gap: 36px;
  }

  section {
    padding-bottom: 14px;
    break-inside: avoid;
  }

  h3 {
    margin-bottom: 4px;
    font-size: 11.5px;
  }

  dl > div {
    height: 27px;
  }

  dd {
    gap: 3px;
  }
</style>
