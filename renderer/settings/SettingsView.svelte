<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Segmented from '../components/Segmented.svelte';
  import Toolbar from '../components/Toolbar.svelte';
  import { api, type KeeperRule, type Theme } from '../lib/api.ts';
  import { live } from '../lib/live.svelte.ts';
  import Dismissals from './Dismissals.svelte';
  import EntryList from './EntryList.svelte';
  import Setting from './Setting.svelte';
  import { addToSetting, exclude, protect, update } from './settings.ts';

  const RULES: Record<KeeperRule, string> = {
    quality: 'Best quality',
    oldest: 'Oldest file',
    newest: 'Newest file',
    folder: 'In a preferred folder',
  };

  const stored = live(() => api.settings.get());
  const settings = $derived(stored.current);
  const protectedPaths = live(() => api.folders.protectedPaths());
  let pattern = $state('');
  let theme = $state<Theme>();
  void api.desktop.theme().then((current) => (theme = current));

  const withFolder = (title: string, use: (folder: string) => Promise<void>) => async () => {
    const folder = await api.desktop.pickFolder(title);
    if (folder) await use(folder);
  };
  const preferFolder = withFolder('Prefer a folder', (folder) => addToSetting('preferredFolders', folder));
  const protectFolder = withFolder('Protect a folder', (folder) => protect(folder, true));
  const excludeFolder = withFolder('Exclude a folder', exclude);

  async function addPattern(event: SubmitEvent) {
    event.preventDefault();
    await exclude(pattern.trim());
    pattern = '';
  }
</script>

<Toolbar title="Settings" />

{#if settings}
  <div class="page grow">
    <Setting
      title="Which photo to keep"
      text="Rules apply from the top, and quality settles what they leave open. Your own choices always win."
    >
      <EntryList
        ranked
        entries={settings.keeperRules}
        name={(rule) => RULES[rule]}
        onchange={(keeperRules) => update({ keeperRules })}
      />
      <div class="row">
        {#each (Object.keys(RULES) as KeeperRule[]).filter((rule) => !settings.keeperRules.includes(rule)) as rule (rule)}
          <button class="button" onclick={() => update({ keeperRules: [rule, ...settings.keeperRules] })}>
            <Plus size={14} aria-label="Add" />
            {RULES[rule]}
          </button>
        {/each}
      </div>
    </Setting>

    {#if settings.keeperRules.includes('folder')}
      <Setting title="Preferred folders" text="The most preferred comes first.">
        {#snippet control()}
          <button class="button" onclick={preferFolder}>Add a folder…</button>
        {/snippet}
        <EntryList
          ranked
          entries={settings.preferredFolders}
          onchange={(preferredFolders) => update({ preferredFolders })}
        />
      </Setting>
    {/if}

    <Setting title="Copies on another drive" text="A copy on another drive than its keeper may be your backup.">
      {#snippet control()}
        <Segmented
          label="Copies on another drive"
          value={settings.markAcrossDrives ? 'mark' : 'keep'}
          options={[
            { value: 'keep', label: 'Keep them' },
            { value: 'mark', label: 'Mark them' },
          ]}
          onchange={(value) => update({ markAcrossDrives: value === 'mark' })}
        />
      {/snippet}
    </Setting>

    <Setting title="Protected folders" text="Nothing in them is ever marked or removed.">
      {#snippet control()}<button class="button" onclick={protectFolder}>Protect a folder…</button>{/snippet}
      {const paths = $derived(protectedPaths.current ?? [])}
      <EntryList
        entries={paths}
        onchange={(rest) => paths.forEach((path) => rest.includes(path) || protect(path, false))}
      />
    </Setting>

    <Setting title="Exclusions" text="Twinlens doesn’t look at these folders, or at names that match these patterns.">
      <EntryList entries={settings.exclusions} onchange={(exclusions) => update({ exclusions })} />
      <form class="row" onsubmit={addPattern}>
        <input
          class="field grow"
          type="text"
          aria-label="Pattern to exclude"
          placeholder="A name or pattern, such as Screenshots or *.png"
          bind:value={pattern}
        />
        <button class="button" disabled={!pattern.trim()}>Exclude</button>
        <button class="button" type="button" onclick={excludeFolder}> Choose a folder… </button>
      </form>
    </Setting>

    <Dismissals />

    <Setting title="Processor use" text="With less, a scan takes longer and leaves more for your other work.">
      {#snippet control()}
        <Segmented
          label="Processor use"
          value={String(settings.processorShare)}
          options={[
            { value: '0.25', label: 'A quarter' },
            { value: '0.5', label: 'Half' },
            { value: '1', label: 'All' },
          ]}
          onchange={(share) => update({ processorShare: Number(share) })}
        />
      {/snippet}
    </Setting>

    <Setting title="Appearance" text="Light, dark, or as the system has it.">
      {#snippet control()}
        <Segmented
          label="Theme"
          value={theme}
          options={[
            { value: 'system', label: 'System' },
            { value: 'light', label: 'Light' },
            { value: 'dark', label: 'Dark' },
          ]}
          onchange={(value) => api.desktop.setTheme((theme = value))}
        />
      {/snippet}
    </Setting>
  </div>
{/if}

<style>
  .page {
    display: grid;
    grid-template-columns: minmax(0, 720px);
    place-content: start center;
    gap: 12px;
    padding: var(--gutter);
    overflow-y: auto;
  }

  input[type='text'] {
    border-color: var(--edge);
    background: var(--page);
  }
</style>
