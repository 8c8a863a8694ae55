<script lang="ts">
  import type { Question } from '../lib/notices.svelte.ts';
  import FileList from './FileList.svelte';
  import Sheet from './Sheet.svelte';

  let { question, onanswer }: { question: Question; onanswer(yes: boolean): void } = $props();
</script>

<Sheet title={question.title} text={question.text} width={question.files ? 640 : 440} onclose={() => onanswer(false)}>
  {#if question.files}
    <FileList label="Files" files={question.files}>
      {#snippet note({ reason })}{reason}{/snippet}
    </FileList>
  {/if}
  {#snippet buttons()}
    <button class="button" onclick={() => onanswer(false)}>{question.action ? 'Cancel' : 'Close'}</button>
    {#if question.action}<button class="button danger" onclick={() => onanswer(true)}>{question.action}</button>{/if}
  {/snippet}
</Sheet>
