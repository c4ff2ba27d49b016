interface Policy {
  createHTML(text: string): string;
}

const passThrough: Policy = { createHTML: (text) => text };
let policy: Policy | undefined;

/**
 * The policy for input to an inert parser: character references, and the input of DOMPurify.
 * Its output must never reach the page. Throws if the page's CSP does not allow the policy.
 */
export function getParserPolicy(): Policy {
  const { trustedTypes } = globalThis as {
    trustedTypes?: { createPolicy(name: string, rules: Policy): Policy };
  };
  return (policy ??=
    trustedTypes?.createPolicy('assistant-shell-entities', passThrough) ?? passThrough);
}
