import { html, LitElement, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import type { JsonSchema } from '../../src/conversation/types.js';
import { toStableJson } from '../../src/utils/json.js';
import { defineElement } from '../internal/define-element.js';
import { localize } from '../internal/localize.js';
import { controlStyles } from '../styles/controls.js';
import { inputStyles } from '../styles/inputs.js';
import { FieldRenderer } from './field-renderer.js';
import { Field } from './field.js';
import labels from './form.labels.js';
import { styles } from './form.styles.js';
import { describeInvalidControl, describeRejection } from './validation.js';

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const focusableSelector = 'input, select, textarea, button';

function omitSecrets(field: Field): unknown {
  const { schema, kind, children, isAbsent } = field;
  if (schema.writeOnly || schema.format === 'password') return undefined;
  if (kind === 'union' && children[0]) return omitSecrets(children[0]);
  if (isAbsent || !children.length) return field.value;
  if (kind === 'list') return children.map(omitSecrets);
  return Object.fromEntries(children.map((child) => [child.key, omitSecrets(child)]));
}

/**
 * A form generated from a JSON Schema. Values that the user does not edit are returned unchanged.
 *
 * @csspart form-field - One field with its label.
 */
export class ArcgisAssistantForm extends LitElement {
  static override styles = [controlStyles, inputStyles, styles];

  /** The JSON Schema of `value`. */
  @property({ attribute: false }) schema?: JsonSchema;
  /** The initial values. Assigning an equal object keeps the user's edits. */
  @property({ attribute: false }) values?: Record<string, unknown>;
  /** Why the last answer was rejected, as `path: reason; path: reason`. Those fields are marked invalid. */
  @property() error?: string;

  /** Called after each edit. @internal */
  onEdit?: () => void;

  readonly #t = localize(this, labels);
  readonly #renderer = new FieldRenderer({
    t: this.#t,
    getRejection: (field, path) => this.#getRejection(field, path),
    onStructureChange: (event, change) => void this.#changeStructure(event, change),
  });
  #root = new Field({}, {});
  /** The serialized `schema` and `values` from which `#root` was built. */
  #source?: string;
  /** The control whose validation message `reportValidity` replaced. */
  #reportedControl?: Control;
  /** Why `error` rejected each field. Cached, since it describes the submitted value, not later edits. */
  #rejections = new WeakMap<Field, string>();

  /** The current values. */
  get value(): Record<string, unknown> {
    return this.#root.value as Record<string, unknown>;
  }

  /** As `value`, without the fields that are secrets. @internal */
  get storableValue(): Record<string, unknown> {
    return omitSecrets(this.#root) as Record<string, unknown>;
  }

  /** Returns false, and shows a translated message, if a required field is empty or a value cannot be parsed. */
  reportValidity(): boolean {
    this.#reportResetListener.handleEvent();
    this.#rejections = new WeakMap();
    const controls = [...this.renderRoot.querySelectorAll<Control>('input, select, textarea')];
    const invalidControl = controls.find((control) => !control.checkValidity());
    if (invalidControl && !invalidControl.validity.customError) {
      invalidControl.setCustomValidity(describeInvalidControl(invalidControl, this.#t));
      this.#reportedControl = invalidControl;
    }
    return invalidControl?.reportValidity() ?? true;
  }

  /** In the capture phase, so that it does not erase a message that the control's listener sets. */
  readonly #reportResetListener = {
    capture: true,
    handleEvent: () => {
      this.#reportedControl?.setCustomValidity('');
      this.#reportedControl = undefined;
    },
  };

  /** Focuses the first field that `error` names, or else the first field. */
  override focus(options?: FocusOptions): void {
    const findControl = (selector: string) => this.renderRoot.querySelector<HTMLElement>(selector);
    (findControl('[aria-invalid=true]') ?? findControl(focusableSelector))?.focus(options);
  }

  protected override willUpdate(changed: PropertyValues<this>) {
    if (changed.has('error')) this.#rejections = new WeakMap();
    if (!changed.has('schema') && !changed.has('values')) return;
    const source = toStableJson([this.schema, this.values]);
    if (source === this.#source) return;
    this.#source = source;
    const initialValues = Object.keys(this.values ?? {}).length ? this.values : undefined;
    this.#root = new Field({ type: 'object', ...this.schema }, initialValues);
  }

  protected override render() {
    return keyed(
      this.#root,
      html`<div class="fields" @input=${this.#handleEdit} @change=${this.#handleEdit}>
        <div class="fields" @input=${this.#reportResetListener}>
          ${this.#renderer.renderRoot(this.#root)}
        </div>
      </div>`,
    );
  }

  #handleEdit() {
    this.requestUpdate();
    this.onEdit?.();
  }

  #getRejection(field: Field, path: string[]): string | undefined {
    if (!`; ${this.error}`.includes(`; ${path.join('.')}: `)) return undefined;
    const rejection = this.#rejections.get(field) ?? describeRejection(field, this.#t);
    this.#rejections.set(field, rejection);
    return rejection;
  }

  /** Adds or removes fields, then focuses the first new control or the last control of the group. */
  async #changeStructure({ currentTarget }: Event, change: () => void) {
    const group = (currentTarget as Element).closest('fieldset');
    const getControls = () => [...(group?.querySelectorAll<HTMLElement>(focusableSelector) ?? [])];
    const previousControls = new Set(getControls());
    change();
    this.#handleEdit();
    await this.updateComplete;
    const controls = getControls();
    const focusTarget =
      controls.find((control) => !previousControls.has(control)) ?? controls.at(-1);
    focusTarget?.focus();
  }
}

defineElement('arcgis-assistant-form', ArcgisAssistantForm);

declare global {
  interface HTMLElementTagNameMap {
    'arcgis-assistant-form': ArcgisAssistantForm;
  }
}
