/** The `sessionStorage` key of the unsubmitted answers that belong to one `persist` key. */
export const getInterruptDraftsKey = (persist?: string | null) =>
  `assistant-shell.interrupt-drafts/${persist ?? ''}`;
