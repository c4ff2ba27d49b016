import type { ReactiveController, ReactiveControllerHost } from 'lit';

/** Speaks text with the Web Speech API, until `stop()` is called or the host disconnects. */
export class ReadAloudController implements ReactiveController {
  readonly isAvailable = 'speechSynthesis' in globalThis;
  #lastUtterance?: SpeechSynthesisUtterance;

  constructor(private readonly host: ReactiveControllerHost) {
    host.addController(this);
  }

  get isSpeaking(): boolean {
    return Boolean(this.#lastUtterance);
  }

  hostDisconnected(): void {
    this.stop();
  }

  start(text: string): void {
    speechSynthesis.cancel();
    // One utterance per sentence, because some voices stop partway through a long utterance.
    const utterances = text
      .split(/(?<=[.!?。])\s+|\n+/)
      .map((sentence) => new SpeechSynthesisUtterance(sentence));
    const lastUtterance = utterances.at(-1)!;
    this.#lastUtterance = lastUtterance;
    const handleEnd = () => {
      if (lastUtterance === this.#lastUtterance) this.#markStopped();
    };
    lastUtterance.addEventListener('end', handleEnd);
    lastUtterance.addEventListener('error', handleEnd);
    for (const utterance of utterances) speechSynthesis.speak(utterance);
    this.host.requestUpdate();
  }

  stop(): void {
    if (!this.#lastUtterance) return;
    this.#markStopped();
    speechSynthesis.cancel();
  }

  #markStopped() {
    this.#lastUtterance = undefined;
    this.host.requestUpdate();
  }
}
