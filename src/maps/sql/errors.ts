import { AssistantError } from '../../utils/errors.js';

/** An error in the statement, which its author can correct. */
export const createSqlError = (message: string) => new AssistantError('bad-arguments', message);

/** The query exceeds one of `sqlLimits`. */
export const createLimitError = (message: string) => new AssistantError('too-large', message);
