// The key of an error is `error` and its subcode or code in PascalCase: `errorRateLimited`.
export default {
  errorDetails: 'Technical details',
  errorUnknown: 'The request could not be completed.',
  errorBadSettings: 'The assistant is not set up correctly.',
  errorBadCommand: 'That command cannot be run here.',
  errorBadSkill: 'A skill could not be used.',
  errorBadTool: 'A tool is missing or not working.',
  errorBadArguments: 'A step was given values that it cannot use.',
  errorBadAnswer: 'That answer was not accepted.',
  errorTooLarge: 'This is too large to process.',
  errorDeclined: 'The action was declined.',
  errorEndpointFailed: 'The AI service could not answer.',
  errorUnauthorized: 'The AI service denied access, so sign in again or contact the app’s owner.',
  errorUnreachable: 'The AI service could not be reached, so check your connection.',
  errorImageRejected: 'The AI model cannot read the attached image.',
  errorRateLimited: 'The AI service has had too many requests, so try again later.',
  errorContextOverflow:
    'This is too long for the AI model, so shorten it or start a new conversation.',
  errorCutShort: 'The answer ended before it was complete.',
  errorTooManySteps: 'The assistant stopped after too many attempts, so try a simpler request.',
  errorAgentFailed: 'The assistant could not finish this request.',
  errorStorageFailed: 'Conversations could not be saved or opened.',
  errorStorageConflict: 'This conversation was changed in another tab.',
  errorConversationDeleted: 'This conversation was deleted in another tab.',
  errorStorageFull: 'Storage is full, so delete a conversation to keep saving.',
  errorEmptyMessage: 'The message is empty.',
  errorUnknownSkill: 'There is no such skill; type / to list them.',
  errorNothingToSave: 'There is nothing to save as a skill yet.',
  errorSkillNameTaken: 'That name is already in use.',
  errorSkillNameInvalid:
    'A name starts with a letter and has up to 64 letters, digits and hyphens.',
  errorInvalidConversation:
    'This conversation cannot be opened: it is damaged or from a newer version.',
  errorAnswerNotUsed: 'This conversation changed in another tab, so your answer here was not used.',
  errorConversationCopied:
    'This conversation changed in another tab, so this one goes on as a copy.',
};
