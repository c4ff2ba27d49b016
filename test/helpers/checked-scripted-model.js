// Both test runners substitute this `scriptedModel`, so a test fails if it leaves a reply unused.
const scriptLengths = new Map();

/** Wraps the package's `scriptedModel` so that `assertRepliesUsed` checks each model it creates. */
export function trackScripts(scriptedModel) {
  return (replies = []) => {
    const model = scriptedModel(replies);
    const { add } = model;
    scriptLengths.set(model, replies.length);
    model.add = (...addedReplies) => {
      if (scriptLengths.has(model))
        scriptLengths.set(model, scriptLengths.get(model) + addedReplies.length);
      add(...addedReplies);
    };
    return model;
  };
}

/** Exempts a model whose test deliberately ends before its script does. */
export function allowUnusedReplies(model) {
  scriptLengths.delete(model);
  return model;
}

/** Throws if a model created since the previous call has unused replies. */
export function assertRepliesUsed() {
  const models = [...scriptLengths];
  scriptLengths.clear();
  for (const [{ requests }, replyCount] of models) {
    if (requests.length < replyCount)
      throw new Error(`A scripted model used ${requests.length} of its ${replyCount} replies.`);
  }
}
