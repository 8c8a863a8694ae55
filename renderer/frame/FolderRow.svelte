<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import FolderIcon from '@lucide/svelte/icons/folder';
  import FolderLock from '@lucide/svelte/icons/folder-lock';
  import Unplug from '@lucide/svelte/icons/unplug';
  import IconButton from '../components/IconButton.svelte';
  import { api, type Folder } from '../lib/api.ts';
  import { number } from '../lib/format.ts';
  import { library } from '../lib/library.svelte.ts';
  import { showMenu } from '../lib/menu.ts';
  import { notices } from '../lib/notices.svelte.ts';
  import { exclude, protect } from '../settings/settings.ts';

  let { folder }: { folder: Folder } = $props();

  const name = $derived(library.folderNames.get(folder.path));
  const Icon = $derived(folder.offline ? Unplug : folder.protected ? FolderLock : FolderIcon);
  const condition = $derived(
    folder.offline ? `Offline${folder.protected ? ', protected' : ''}` : folder.protected ? 'Protected' : 'Watching',
  );

  async function excludeSubfolder() {
    const path = await api.desktop.pickFolder('Exclude a folder', folder.path);
    if (path) await exclude(path);
  }

  async function remove() {
    const text = 'Twinlens forgets this folder and its photos. No file is touched.';
    if (!(await notices.ask({ title: `Remove “${name}” from Twinlens?`, text, action: 'Remove folder' }))) return;
    await api.folders.remove(folder.path);
    await library.refresh();
  }

  const menu = (event: MouseEvent) =>
    showMenu(event, [
      { label: 'Protect from removal', checked: folder.protected, run: () => protect(folder.path, !folder.protected) },
      { label: 'Exclude a subfolder…', enabled: !folder.offline, run: excludeSubfolder },
      { label: 'Rescan', run: () => api.scanner.scan(folder.path) },
      { label: 'Show in folder', enabled: !folder.offline, run: () => api.desktop.revealFolder(folder.path) },
      'separator',
      { label: 'Remove from Twinlens…', run: remove },
    ]);
</script>

<li class="row" title={folder.path} oncontextmenu={menu}>
  <Icon size={16} color={folder.offline ? 'var(--notice)' : 'var(--muted)'} />
  <div class="grow">
    <p class="name">{name}</p>
    <p class="one-line muted condition">{condition} · {number(folder.photos)}</p>
  </div>
  <IconButton icon={Ellipsis} label="Options for {name}" aria-haspopup="menu" onclick={menu} />
</li>

<style>
  li {
    gap: 10px;
    padding: 4px 0 4px 10px;
  }

  .name {
    overflow-wrap: anywhere;
  }

  .condition {
    font-size: 11.5px;
  }
</style>
