<!-- A path on one line. Where it is too long, its start gives way, since its end says most. -->
<script lang="ts">
  let { path, text = path }: { path: string; text?: string } = $props();
</script>

<span class="one-line" title={path}><bdi dir="ltr">{text}</bdi></span>

<style>
  span {
    display: block;
    direction: rtl;
    text-align: left;
  }
</style>
