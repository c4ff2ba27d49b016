import { css } from 'lit';

/**
 * Design tokens, for an element that can be used outside the assistant. Each falls back from the
 * app's `--arcgis-assistant-*` property to Calcite's token, then to a default for the color scheme.
 */
export const tokenStyles = css`
  :host {
    --_accent: var(
      --arcgis-assistant-accent,
      var(--calcite-color-brand, light-dark(#0b63ce, #7db4ff))
    );
    --_on-accent: var(
      --arcgis-assistant-on-accent,
      var(--calcite-color-text-inverse, light-dark(#fff, #0b1526))
    );
    --_background: var(
      --arcgis-assistant-background,
      var(--calcite-color-foreground-1, light-dark(#fff, #16191f))
    );
    --_surface: var(
      --arcgis-assistant-surface,
      var(--calcite-color-foreground-2, light-dark(#f3f5f8, #21262e))
    );
    --_text: var(
      --arcgis-assistant-text,
      var(--calcite-color-text-1, light-dark(#181c23, #e9ecf1))
    );
    --_muted: var(
      --arcgis-assistant-muted,
      var(--calcite-color-text-2, light-dark(#596273, #a3acba))
    );
    --_border: var(
      --arcgis-assistant-border,
      var(--calcite-color-border-3, light-dark(#dfe3ea, #333a46))
    );
    --_danger: var(--arcgis-assistant-danger, light-dark(#b42318, #ff9b91));
    --_success: var(--arcgis-assistant-success, light-dark(#17753d, #6fd49a));
    --_radius: var(--arcgis-assistant-radius, 12px);
    --_code-font: var(
      --arcgis-assistant-code-font-family,
      ui-monospace,
      Menlo,
      Consolas,
      monospace
    );
  }
`;

/** For a top-level element: the tokens, the text color and font, and a class per Calcite mode. */
export const themeStyles = css`
  ${tokenStyles}
  :host {
    color: var(--_text);
    font: var(--arcgis-assistant-font-size, 15px) / 1.5
      var(--arcgis-assistant-font-family, var(--calcite-font-family, system-ui, sans-serif));
  }
  .dark {
    color-scheme: dark;
  }
  .light {
    color-scheme: light;
  }
  .auto {
    color-scheme: light dark;
  }
`;
