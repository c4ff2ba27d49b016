export default {
  messageRegenerate: 'Regenerate',
  messageRetry: 'Retry',
  messageUndo: 'Undo',
  messageUndone: 'Undone',
  messageReadAloud: 'Read aloud',
  messageStopReading: 'Stop reading',
  messageLog: 'Log',
  messageStopped: 'Stopped',
  messageCutShort: 'Cut short',
  messageFailed: 'Something went wrong',
};
