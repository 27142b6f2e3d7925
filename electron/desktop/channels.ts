/** The IPC channels between the main process and the preload script. */
export const CHANNELS = {
  call: 'showonce:call',
  event: 'showonce:event',
  /** Sent to the window before it is destroyed, and sent back once its edits are saved. */
  closing: 'showonce:closing',
} as const;
