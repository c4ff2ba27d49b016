import { withTimeout } from '../utils/async.js';
import { AssistantError } from '../utils/errors.js';
import { mapLimits } from './limits.js';

/** An error in a tool call's arguments. `message` should tell the model how to correct them. */
export const createArgumentError = (message: string) =>
  new AssistantError('bad-arguments', message);

/** Rejects with `bad-settings` and `message` if `promise` does not settle within `mapLimits.loadMs`. */
export const withLoadTimeout = <T>(promise: Promise<T>, message: string) =>
  withTimeout(promise, mapLimits.loadMs, () => new AssistantError('bad-settings', message));
