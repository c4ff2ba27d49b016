/** Whether `event` is part of an IME composition. For the final key, Safari sets only `keyCode`. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;
