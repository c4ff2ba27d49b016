export default {
  actionCopy: 'Copy',
  actionCopied: 'Copied',
  actionCancel: 'Cancel',
  versionPrevious: 'Previous version',
  versionNext: 'Next version',
  versionCount: '{index} / {count}',
  offerUndoQuestion: 'The answers that this replaces changed the map. Undo those changes?',
  offerUndo: 'Undo changes',
  offerKeep: 'Keep changes',
};
