import { AssistantError } from '../../utils/errors.js';
import { credentialNames, getCredentialOrigins } from '../credential-origins.js';
import { resolveEndpointUrl } from './endpoint-request.js';
import type { EndpointSettings } from './endpoint-settings.js';

/**
 * Binds each credential that `settings` inherits from `configure`, and that is thus absent from
 * `overrides`, to the first origin that uses it. Throws with code `bad-settings` for another origin.
 */
export function bindCredentials(settings: EndpointSettings, overrides?: EndpointSettings): void {
  const origins = getCredentialOrigins();
  for (const name of credentialNames) {
    const isInherited = overrides?.[name] == null && settings[name];
    if (!isInherited) continue;
    const { origin } = resolveEndpointUrl(settings, '');
    origins[name] ??= origin;
    if (origins[name] === origin) continue;
    throw new AssistantError(
      'bad-settings',
      `configure({ ${name} }) is in use for ${origins[name]}, so it is not sent to ${origin}. Call configure({ baseUrl, ${name} }), or set ${name} on each assistant.`,
    );
  }
}
