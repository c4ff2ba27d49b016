export type DictationErrorKey = 'dictationBlocked' | 'dictationFailed';

/** The used subset of `SpeechRecognition`, which TypeScript's DOM types omit. */
export interface Recognition {
  lang: string;
  continuous: boolean;
  interimResults: boolean;
  onresult: ((event: { results: SpeechRecognitionResultList }) => void) | null;
  onerror: ((event: { error: string }) => void) | null;
  onend: (() => void) | null;
  start(): void;
  stop(): void;
  abort(): void;
}

export interface RecognitionListeners {
  /** Receives everything recognized since the start, interim results included. */
  onTranscript(transcript: string): void;
  onError(labelKey: DictationErrorKey): void;
  onEnd(): void;
}

type RecognitionGlobals = Partial<
  Record<'SpeechRecognition' | 'webkitSpeechRecognition', new () => Recognition>
>;

export function getRecognitionClass() {
  const globals = globalThis as RecognitionGlobals;
  return globals.SpeechRecognition ?? globals.webkitSpeechRecognition;
}

export function startRecognition(lang: string, listeners: RecognitionListeners): Recognition {
  const recognition = new (getRecognitionClass()!)();
  Object.assign(recognition, { lang, continuous: true, interimResults: true });
  recognition.onresult = ({ results }) =>
    listeners.onTranscript(
      Array.from(results, (result) => result[0]?.transcript)
        .join('')
        .trim(),
    );
  recognition.onerror = ({ error }) => {
    if (error.endsWith('not-allowed')) listeners.onError('dictationBlocked');
    else if (error !== 'aborted' && error !== 'no-speech') listeners.onError('dictationFailed');
  };
  recognition.onend = listeners.onEnd;
  recognition.start();
  return recognition;
}

/** Ends the recognition without a further transcript or `onEnd` call. */
export function abortRecognition(recognition: Recognition): void {
  recognition.onresult = recognition.onend = null;
  recognition.abort();
}
