// A sandboxed preload script must be CommonJS, and can load nothing but Electron.

import type { Bridge } from './contract.ts';

// eslint-disable-next-line @typescript-eslint/no-require-imports
const { contextBridge, ipcRenderer, webUtils } = require('electron') as typeof import('electron');

const bridge: Bridge = {
  call: (service, method, args) => ipcRenderer.invoke('call', service, method, args),
  addDropped: (folders) => ipcRenderer.invoke('add-dropped', folders.map(webUtils.getPathForFile)),
  onEvent: (listener) => void ipcRenderer.on('event', (_, event) => listener(event)),
};

contextBridge.exposeInMainWorld('twinlens', bridge);
