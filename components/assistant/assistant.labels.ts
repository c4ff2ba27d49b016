export default {
  assistantName: 'Assistant',
  assistantWelcome: 'How can I help?',
  assistantTranscript: 'Conversation',
  assistantConversations: 'Conversations',
  assistantNewConversation: 'New conversation',
  assistantDismiss: 'Dismiss',
  assistantOpen: 'Open the assistant',
  assistantClose: 'Close the assistant',
  assistantReload:
    'Part of the chat did not load. Check your connection and try again, or reload the page.',
  messageRetry: 'Retry',
  stepThinking: 'Thinking…',
  stepWriting: 'Writing…',
  stepRunning: 'Running {tool}…',
  stepAsking: 'Waiting for your answer',
  stepRateLimited: 'The model is busy. Trying again in {seconds} s…',
  stepElsewhere: 'Answering in another tab…',
};
