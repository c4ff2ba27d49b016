import { DraftController, type DraftHost } from './draft.js';
import { DropZoneController, type DropZoneHost } from './drop-zone.js';
import { InputHistory, type InputHistoryHost } from './input-history.js';

/** Creates the features that load when the message input first receives focus or the pointer. */
export function createEditingFeatures(
  host: DraftHost & DropZoneHost & InputHistoryHost,
  onDiscard: () => void,
) {
  host.addController(new DraftController(host, onDiscard));
  return { dropZone: new DropZoneController(host), history: new InputHistory(host) };
}
