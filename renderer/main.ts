import { mount } from 'svelte';
import App from './App.svelte';
import './controls.css';
import { loadShortcuts } from './lib/commands.ts';
import { library } from './lib/library.svelte.ts';
import './theme.css';

library.follow();
await loadShortcuts();
mount(App, { target: document.body });
