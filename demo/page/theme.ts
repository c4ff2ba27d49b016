const darkSchemeQuery = matchMedia('(prefers-color-scheme: dark)');
const { style } = document.documentElement;
const listeners = new Set<() => void>();

export const isDark = () =>
  style.colorScheme ? style.colorScheme === 'dark' : darkSchemeQuery.matches;

export function onThemeChange(listener: () => void): void {
  listeners.add(listener);
  darkSchemeQuery.addEventListener('change', listener);
}

/** The page follows the system until the button is pressed. The chat follows `color-scheme`. */
export function useThemeToggle(button: HTMLElement): void {
  const updateButton = () => button.setAttribute('aria-pressed', `${isDark()}`);
  updateButton();
  onThemeChange(updateButton);
  button.addEventListener('click', () => {
    style.colorScheme = isDark() ? 'light' : 'dark';
    for (const listener of listeners) listener();
  });
}
