<script lang="ts">
  import FolderPlus from '@lucide/svelte/icons/folder-plus';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import icon from '../../build/icons/icon.svg';
  import { run } from '../lib/commands.ts';
</script>

<div class="welcome grow">
  <img src={icon} alt="" width="132" height="132" />
  <h1>Find every version of every photo</h1>
  <p class="muted lead">
    Twinlens tells copies from edits from separate shots, and clears out the copies without losing a picture.
  </p>
  <button class="button primary large" onclick={() => run('addFolders')}>
    <FolderPlus size={17} /> Choose folders…
  </button>
  <p class="muted">or drop them anywhere in this window</p>
  <p class="muted row promise">
    <ShieldCheck size={15} /> Your photos stay on this computer, and nothing is moved until you say so.
  </p>
</div>

<style>
  .welcome {
    display: flex;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: 12px;
    padding-bottom: 56px;
    text-align: center;
  }

  h1 {
    font-size: 28px;
    letter-spacing: -0.02em;
  }

  .lead {
    max-width: 440px;
    margin-bottom: 18px;
    font-size: 15px;
    line-height: 1.5;
  }

  .promise {
    position: absolute;
    bottom: 28px;
  }
</style>
