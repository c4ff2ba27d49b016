export default {
  proposalRepeated:
    'You have done these {steps} steps {count} times. Save them as a skill called {name}?',
  proposalOnce: 'Save this as a skill called {name}?',
  proposalName: 'Skill name',
  proposalReview: 'Review the steps',
  proposalRequest: 'From the request “{request}”',
  proposalSkipped: 'These failed and are left out: {tools}',
  proposalInputs: 'Asks each time for: {inputs}',
  proposalNoInputs: 'It runs the same way each time.',
  proposalSave: 'Save skill',
  proposalDismiss: 'Dismiss',
  proposalDownload: 'Download',
  proposalSaved: 'Saved. Type {name} to run it.',
  proposalDelete: 'Delete skill',
  proposalDeleted: 'Skill deleted.',
  proposalDismissed: 'Not saved as a skill.',
};
