<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    options: { value: Value; label: string; title?: string; danger?: boolean; disabled?: boolean }[];
    value: Value | undefined;
    small?: boolean;
    onchange(value: Value): void;
  }

  let { label, options, value, small = false, onchange }: Props = $props();
</script>

<div class={{ small }} role="group" aria-label={label}>
  {#each options as option (option.value)}
    <button
      class={{ 'danger-option': option.danger }}
      aria-pressed={option.value === value}
      title={option.title}
      disabled={option.disabled}
      onclick={() => onchange(option.value)}
    >
      {option.label}
    </button>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    height: 30px;
    padding: 2px;
    border-radius: 8px;
    background: light-dark(#ebebed, #2d2d31);
  }

  button {
    padding: 0 12px;
    border-radius: 6px;
    color: var(--muted);
    font-weight: 500;
    white-space: nowrap;
  }

  .small {
    height: 26px;
    font-size: 12px;

    button {
      padding: 0 10px;
    }
  }

  button:hover:enabled {
    color: var(--text);
  }

  button[aria-pressed='true'] {
    background: light-dark(#fff, #505056);
    box-shadow: 0 1px 2px #00000026;
    color: var(--text);
  }

  button.danger-option[aria-pressed='true'] {
    background: var(--danger-fill);
    color: white;
  }
</style>
