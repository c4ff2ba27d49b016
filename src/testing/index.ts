export { callsTool, routesTo, says, scriptedModel } from './scripted-model.js';
export type { ScriptedModel, ScriptedReply } from './scripted-model.js';
export { historyFault, type WireMessage } from './validate-history.js';
