import type { LabelValues } from '../internal/translations.js';
import type { DictationErrorKey } from '../speech-input/speech-recognition.js';
import type labels from './attachments.labels.js';

export type InputErrorKey = keyof typeof labels | DictationErrorKey;

/** An attachment or dictation error. It carries a label key, so that it can be shown translated. */
export class InputError extends Error {
  constructor(
    readonly labelKey: InputErrorKey,
    readonly values: LabelValues = {},
  ) {
    super(labelKey);
  }
}
