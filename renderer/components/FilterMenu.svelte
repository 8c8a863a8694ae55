<!-- One choice among some, or all of them. A choice that is no longer offered falls back to all. -->
<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    /** The words for no choice, such as "All folders". */
    all: string;
    /** Absent until they are known. */
    options: { value: Value; label: string }[] | undefined;
    value: Value | undefined;
    onchange(value: Value | undefined): void;
  }

  let { label, all, options, value, onchange }: Props = $props();

  $effect(() => {
    if (value !== undefined && options?.every((option) => option.value !== value)) onchange(undefined);
  });

  function choose({ currentTarget: menu }: { currentTarget: HTMLSelectElement }) {
    onchange((menu.value || undefined) as Value | undefined);
    // After a choice by mouse, the arrows belong to the photos again.
    if (menu.matches(':hover')) menu.blur();
  }
</script>

<select class="field" aria-label={label} value={value ?? ''} onchange={choose}>
  <option value="">{all}</option>
  {#each options as option (option.value)}<option value={option.value}>{option.label}</option>{/each}
</select>

<style>
  select {
    flex: 0 1 auto;
    max-width: 170px;
    field-sizing: content;
  }
</style>
