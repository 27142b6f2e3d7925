import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge } from '../renderer/bridge';
import { CHANNELS } from './desktop/channels';

let closingWork = async (): Promise<void> => {};
ipcRenderer.on(CHANNELS.closing, () => void closingWork().finally(() => ipcRenderer.send(CHANNELS.closing)));

const bridge: Bridge = {
  call: (operation, input) => ipcRenderer.invoke(CHANNELS.call, operation, input),
  listen(listener) {
    ipcRenderer.on(CHANNELS.event, (_event, name: string, payload: unknown) => listener(name, payload));
  },
  beforeClosing(work) {
    closingWork = work;
  },
};
contextBridge.exposeInMainWorld('showonce', bridge);
