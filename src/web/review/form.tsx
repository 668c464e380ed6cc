import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";

export interface Fields {
  text(name: string): string;
  number(name: string): number;
}

interface FormProps {
  /** Says whether it was saved. Only then is the form cleared. */
  save(fields: Fields): Promise<boolean>;
  readonly label: string;
  readonly children: ComponentChildren;
}

/** After a save it lets go of the focus, so that the page's keys work again. */
export function Form({ save, label, children }: FormProps): JSX.Element {
  const isSaving = useRef(false);
  const submit = async (form: HTMLFormElement): Promise<void> => {
    if (isSaving.current) return;
    const data = new FormData(form);
    const text = (name: string): string => String(data.get(name) ?? "").trim();
    const focused = form.querySelector<HTMLElement>(":focus");
    focused?.blur();
    isSaving.current = true;
    const number = (name: string): number => Number(text(name).replace(",", ".").replace("−", "-"));
    if (await save({ text, number })) form.reset();
    else focused?.focus();
    isSaving.current = false;
  };
  return (
    <form
      aria-label={label}
      autocomplete="off"
      onSubmit={(event) => {
        event.preventDefault();
        void submit(event.currentTarget);
      }}
    >
      {children}
    </form>
  );
}

interface FieldProps {
  readonly name: string;
  readonly label: string;
  readonly value?: string | number;
  readonly hint?: string;
  readonly isRequired?: boolean;
}

/** A field of the type "number" would change its value as the wheel scrolls the page, and knows one decimal sign only. */
export function MarksField({
  name,
  label,
  value = "",
  hint,
  isSigned,
}: FieldProps & { isSigned?: boolean }): JSX.Element {
  return (
    <input
      type="text"
      class="number"
      name={name}
      aria-label={label}
      placeholder={hint}
      defaultValue={String(value)}
      required
      pattern={`\\s*${isSigned ? "[+\\-−]?" : ""}(\\d+[.,]?\\d{0,2}|[.,]\\d{1,2})\\s*`}
      title={isSigned ? "A number of marks, such as -2 or 1.5" : "A number of marks, such as 7 or 7.5"}
      onFocus={(event) => event.currentTarget.select()}
    />
  );
}

export function TextField({ name, label, value = "", hint = label, isRequired }: FieldProps): JSX.Element {
  return (
    <input
      type="text"
      name={name}
      aria-label={label}
      placeholder={hint}
      defaultValue={String(value)}
      required={isRequired}
      maxLength={5000}
    />
  );
}
