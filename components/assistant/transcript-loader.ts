import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Assistant } from '../../src/composition/assistant.js';
import type { AssistantEvent } from '../../src/conversation/events.js';
import { createLoadError } from '../../src/utils/errors.js';
import type { Transcript } from '../transcript/transcript.js';
import { turnEventTypes } from './events.js';

type TranscriptLoaderHost = ReactiveControllerHost & { assistant: Pick<Assistant, 'messages'> };

interface TranscriptLoaderOptions {
  create(transcriptClass: typeof Transcript): Transcript;
  onError(error: Error): void;
  /** Called before a failed load is tried again. */
  onRetry(): void;
}

/** Imports the transcript module once there is a message to render, and forwards events to it. */
export class TranscriptLoader implements ReactiveController {
  transcript?: Transcript;
  /** Settles when the current import has succeeded or failed. It never rejects with a load error. */
  pendingLoad?: Promise<void>;
  hasFailed = false;
  readonly #host;
  readonly #options;

  constructor(host: TranscriptLoaderHost, options: TranscriptLoaderOptions) {
    this.#host = host;
    this.#options = options;
    host.addController(this);
  }

  hostConnected(): void {
    addEventListener('online', this.retryLoad);
  }

  hostDisconnected(): void {
    removeEventListener('online', this.retryLoad);
  }

  hostUpdate(): void {
    if (this.#host.assistant.messages.length) void this.load();
  }

  load(): Promise<void> {
    this.pendingLoad ??= import('../transcript/transcript.js').then(
      (module) => {
        this.transcript ??= this.#options.create(module.Transcript);
        this.#host.requestUpdate();
      },
      (cause: unknown) => {
        if (this.#host.assistant.messages.length) {
          this.hasFailed = true;
          this.#options.onError(createLoadError(cause));
        } else {
          // A failed preload is not reported: the first message repeats the import.
          this.pendingLoad = undefined;
        }
      },
    );
    return this.pendingLoad;
  }

  /** Makes the next update repeat a failed import. */
  readonly retryLoad = (): void => {
    this.#options.onRetry();
    if (!this.transcript) this.pendingLoad = undefined;
    this.#host.requestUpdate();
  };

  /** Until the module has loaded, turn and interrupt events are deferred and the others dropped. */
  forwardEvent(event: AssistantEvent): void {
    if (this.transcript) this.transcript.handleEvent(event);
    else if (turnEventTypes.includes(event.type))
      void this.load().then(() => this.transcript?.handleEvent(event));
  }
}
