import type { LitElement } from 'lit';
import type { Assistant } from '../../src/composition/assistant.js';
import type { Block, Interrupt } from '../../src/conversation/types.js';
import type { BlockOptions } from '../message/blocks.js';

/** The properties of `<arcgis-assistant>` that affect how a message renders. */
export interface MessageOptions extends BlockOptions {
  copyEnabled: boolean;
  feedbackEnabled: boolean;
  logEnabled: boolean;
  readAloudEnabled: boolean;
  assistantAvatarEnabled: boolean;
}

export interface InterruptHost extends LitElement {
  readonly assistant: Assistant;
  readonly interrupt: Interrupt | null;
  submitInterrupt(answer: unknown, id?: string): void;
  cancelInterrupt(): void;
}

/** The members of `<arcgis-assistant>` that `Transcript` uses. */
export interface TranscriptHost extends InterruptHost, MessageOptions {
  readonly awaitingResponse: boolean;
  readonly awaitingResponseStep: string;
  readonly slottableRequests: readonly { slotName: string; data?: { block?: Block } }[];
}
