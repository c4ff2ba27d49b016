export default {
  dictationBlocked: 'The microphone is blocked. Allow it for this page to dictate.',
  dictationFailed: 'Dictation is not working. Check the microphone and the connection.',
};
