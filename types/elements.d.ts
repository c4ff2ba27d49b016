import type { AssistantEventDetails } from '../dist/components/index.js';
import '../dist/components/interrupt/interrupt.js';
import '../dist/components/message/message.js';
import '../dist/components/message-feedback/message-feedback.js';
import '../dist/components/message-read-aloud/message-read-aloud.js';
import '../dist/components/speech-input/speech-input.js';
import '../dist/components/message-text/message-text.js';
import '../dist/components/observation-panel/observation-panel.js';
import '../dist/components/user-message/user-message.js';
import type { LitElement } from 'lit';

type TagName = Extract<keyof HTMLElementTagNameMap, `arcgis-assistant${string}`>;

interface EventDetails {
  'arcgis-assistant': AssistantEventDetails;
  'arcgis-assistant-agent': { arcgisError: Error };
  'arcgis-assistant-chat-entry': { arcgisSubmit: string; arcgisCancel: void };
  'arcgis-assistant-interrupt': { arcgisSubmit: unknown; arcgisCancel: void };
  'arcgis-assistant-speech-input': {
    arcgisVoiceInputStart: void;
    arcgisVoiceInputDraftChange: { value: string };
    arcgisVoiceInputStop: void;
  };
  'arcgis-assistant-suggested-prompts': { arcgisPromptSelect: { prompt: string } };
}

type Listeners<Element, Details> = {
  [Name in keyof Details & string as `on${Name}`]?: (
    event: CustomEvent<Details[Name]> & { target: Element; currentTarget: Element },
  ) => void;
};

/** The JSX props of each tag: the properties of its class, and a listener for each of its events. */
export type ElementProps = {
  [Name in TagName]: Partial<Omit<HTMLElementTagNameMap[Name], keyof LitElement>> &
    Listeners<
      HTMLElementTagNameMap[Name],
      Name extends keyof EventDetails ? EventDetails[Name] : unknown
    >;
};
