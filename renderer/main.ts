import { mount } from 'svelte';
import App from './App.svelte';
import './controls.css';
import { ignoreSecondClicks } from './lib/clicks.ts';
import { loadShortcuts } from './lib/commands.ts';
import { library } from './lib/library.svelte.ts';
import './theme.css';

library.follow();
ignoreSecondClicks();
await loadShortcuts();
mount(App, { target: document.body });
