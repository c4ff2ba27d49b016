export default {
  transcriptLatest: 'Go to the latest message',
  transcriptYou: 'You',
  transcriptAssistant: 'Assistant',
  announceAnswered: 'The answer is ready.',
  announceMore: 'The rest is in the conversation.',
  announceStopped: 'Stopped.',
  announceFailed: 'The answer failed. {reason}',
  announceQuestion: 'A question for you. {question}',
  announceApproval: 'Approval needed for {tool}. {question}',
};
