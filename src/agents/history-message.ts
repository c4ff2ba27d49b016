import type { HistoryMessage } from '../tools/run-config.js';

/** Creates a message that passes LangChain's `isBaseMessage` check, without importing LangChain. */
export function createHistoryMessage(
  type: 'human' | 'ai',
  content: string,
  id?: string,
): HistoryMessage {
  const getType = () => type;
  const langChainFields = {
    additional_kwargs: {},
    response_metadata: {},
    _getType: getType,
    [Symbol.for('langchain.message')]: true,
  };
  return {
    type,
    content,
    text: content,
    id,
    getType,
    ...langChainFields,
    ...(type === 'ai' && { tool_calls: [] }),
  };
}
