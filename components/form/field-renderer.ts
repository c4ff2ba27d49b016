import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { repeat } from 'lit/directives/repeat.js';
import { renderIcon } from '../internal/icon.js';
import type { Translate } from '../internal/translations.js';
import {
  renderCheckboxGroup,
  renderSelectControl,
  renderTextControl,
  type ControlOptions,
} from './controls.js';
import type { Field } from './field.js';
import type labels from './form.labels.js';
import { getDiscriminators } from './schema.js';

interface FieldRendererOptions {
  t: Translate<keyof typeof labels>;
  /** Returns why the field at `path` was rejected, or `undefined` if it was not. */
  getRejection(field: Field, path: string[]): string | undefined;
  /** Calls `change`, which adds or removes fields, in response to the click `event`. */
  onStructureChange(event: Event, change: () => void): void;
}

interface FieldLocation {
  /** The keys from the root, such as `['stops', '0', 'name']`. */
  path: string[];
  label: string;
  /** Exposes `label` to screen readers only, and omits the description. */
  isLabelHidden?: boolean;
}

/** Returns the schema's `title`, or converts a key such as `travelMode` or `travel_mode` to "Travel mode". */
function getFieldLabel({ schema, key }: Field): string {
  const words = key
    .replace(
      /(\p{Ll})(\p{Lu})(?=\p{Ll})/gu,
      (_, lower: string, upper: string) => `${lower} ${upper.toLowerCase()}`,
    )
    .replace(/[_-]+/g, ' ')
    .trim();
  return schema.title ?? (words.charAt(0).toUpperCase() + words.slice(1) || key);
}

/** Renders a tree of `Field` objects as labeled native controls. */
export class FieldRenderer {
  readonly #options;
  readonly #t;

  constructor(options: FieldRendererOptions) {
    this.#options = options;
    this.#t = options.t;
  }

  renderRoot(root: Field) {
    const location = { path: [], label: root.schema.title ?? this.#t('formValue') };
    return root.kind === 'object'
      ? this.#renderProperties(root, location)
      : this.#renderField(root, location);
  }

  #renderProperties({ children }: Field, { path }: FieldLocation, omittedKeys: string[] = []) {
    return repeat(
      children.filter(({ key }) => !omittedKeys.includes(key)),
      (child) => child,
      (child) =>
        this.#renderField(child, { path: [...path, child.key], label: getFieldLabel(child) }),
    );
  }

  #renderField(field: Field, location: FieldLocation): TemplateResult {
    const { kind, schema } = field;
    const id = `field-${encodeURIComponent(JSON.stringify([kind, ...location.path]))}`;
    const description = location.isLabelHidden ? undefined : schema.description;
    const rejection = this.#options.getRejection(field, location.path);
    const invalid = rejection !== undefined;
    const hintIds = [description && `${id}-hint`, invalid && `${id}-error`].filter(Boolean);
    const describedBy = hintIds.join(' ') || undefined;
    const hints = [
      description ? html`<p class="hint" id="${id}-hint" dir="auto">${description}</p>` : nothing,
      invalid ? html`<p class="hint rejection" id="${id}-error">${rejection}</p>` : nothing,
    ];
    const label = this.#renderLabelText(field, location);
    const labelClass = location.isLabelHidden ? 'visually-hidden' : 'name';

    switch (kind) {
      case 'boolean':
        return html`<div class="field" part="form-field">
          <label class="checkable">
            <input
              type="checkbox"
              aria-describedby=${describedBy ?? nothing}
              aria-invalid=${invalid}
              ?disabled=${schema.readOnly}
              .checked=${field.value === true}
              @change=${({ target }: Event) => (field.value = (target as HTMLInputElement).checked)}
            /><span class="name">${label}</span> </label
          >${hints}
        </div>`;
      case 'object':
      case 'list':
      case 'choices':
        return html`<fieldset
          class="field"
          part="form-field"
          aria-describedby=${describedBy ?? nothing}
          ?disabled=${schema.readOnly}
        >
          <legend class=${labelClass}>${label}</legend>
          ${hints}${this.#renderGroup(field, location)}
        </fieldset>`;
      default: {
        const controlOptions: ControlOptions = { id, describedBy, invalid, t: this.#t };
        const renderControl =
          kind === 'union' || kind === 'choice' ? renderSelectControl : renderTextControl;
        return html`<div class="field" part="form-field">
          <label class=${labelClass} for=${id}>${label}</label>${hints}
          <div class="fields">
            ${renderControl(field, controlOptions)}
            ${kind === 'union' ? this.#renderVariant(field, location) : nothing}
          </div>
        </div>`;
      }
    }
  }

  #renderLabelText({ requiresValue, kind, schema }: Field, { label }: FieldLocation) {
    const isOptional = !requiresValue && kind !== 'boolean' && schema.default === undefined;
    return html`<bdi>${label}</bdi>
      ${isOptional ? html`<small>(${this.#t('formOptional')})</small>` : nothing}`;
  }

  /** Renders the selected variant of a union, without the discriminators that its select sets. */
  #renderVariant({ children: [variant] }: Field, location: FieldLocation) {
    if (!variant || (variant.kind === 'choice' && variant.options.length === 1)) return nothing;
    const discriminatorKeys = getDiscriminators(variant.schema).map(([key]) => key);
    const content =
      variant.kind === 'object'
        ? this.#renderProperties(variant, location, discriminatorKeys)
        : this.#renderField(variant, { ...location, label: this.#t('formValue') });
    return keyed(variant, html`<div class="fields nested">${content}</div>`);
  }

  #renderGroup(field: Field, location: FieldLocation) {
    const { kind, isTuple } = field;
    if (kind === 'choices') return renderCheckboxGroup(field);
    if (kind === 'list' && !isTuple) return this.#renderList(field, location);
    if (field.isAbsent)
      return this.#renderAddButton(location.label, () => (field.value = isTuple ? [] : {}));
    return html`<div class="row">
      <div class="fields ${isTuple ? 'rows' : 'nested'}">
        ${isTuple ? this.#renderTupleItems(field, location) : this.#renderProperties(field, location)}
      </div>
      ${field.isClearable ? this.#renderRemoveButton(location.label, () => field.remove()) : nothing}
    </div>`;
  }

  #renderList(field: Field, location: FieldLocation) {
    const { children, schema } = field;
    const renderItem = (item: Field, index: number) => {
      const itemLocation = this.#getItemLocation(location, index);
      return html`<div class="row">
        ${this.#renderField(item, { ...itemLocation, isLabelHidden: item.kind !== 'object' })}
        ${this.#renderRemoveButton(itemLocation.label, () => field.removeItem(item))}
      </div>`;
    };
    const canAddItem = children.length < (schema.maxItems ?? Infinity);
    return html`<div class="fields rows">
      ${repeat(children, (item) => item, renderItem)}
      ${canAddItem ? this.#renderAddButton(location.label, () => field.addItem()) : nothing}
    </div>`;
  }

  #renderTupleItems({ children }: Field, location: FieldLocation) {
    const renderItem = (item: Field, index: number) => {
      const { title, description } = item.schema;
      const { path, label } = this.#getItemLocation(location, index);
      return this.#renderField(item, {
        path,
        label: title ?? label,
        isLabelHidden: !title && !description,
      });
    };
    return repeat(children, (item) => item, renderItem);
  }

  #getItemLocation({ path, label }: FieldLocation, index: number): FieldLocation {
    return {
      path: [...path, String(index)],
      label: this.#t('formItem', { name: label, number: index + 1 }),
    };
  }

  #renderAddButton(label: string, add: () => void) {
    return html`<button
      class="add"
      aria-label=${this.#t('formAddTo', { name: label })}
      @click=${(event: Event) => this.#options.onStructureChange(event, add)}
    >
      ${renderIcon('M12 6v12M6 12h12')}${this.#t('formAdd')}
    </button>`;
  }

  #renderRemoveButton(label: string, remove: () => void) {
    const handleClick = (event: MouseEvent) => {
      // The second click of a double click would remove the next item.
      if (event.detail < 2) this.#options.onStructureChange(event, remove);
    };
    return html`<button
      class="icon"
      aria-label=${this.#t('formRemove', { name: label })}
      @click=${handleClick}
    >
      ${renderIcon('M7 7l10 10M17 7 7 17')}
    </button>`;
  }
}
