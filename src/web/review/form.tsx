import type { ComponentChildren, JSX } from "preact";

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

function typedNumber(text: string): number {
  return Number(text.replace(",", ".").replace("−", "-"));
}

/** After a save it lets go of the focus, so that the page's keys work again. */
export function Form({ save, label, children }: FormProps): JSX.Element {
  const submit = async (form: HTMLFormElement): Promise<void> => {
    if (form.ariaBusy === "true") return;
    const data = new FormData(form);
    const text = (name: string): string => String(data.get(name) ?? "").trim();
    const focused = form.querySelector<HTMLElement>(":focus");
    focused?.blur();
    form.ariaBusy = "true";
    const number = (name: string): number => typedNumber(text(name));
    if (await save({ text, number })) form.reset();
    else focused?.focus();
    form.ariaBusy = "false";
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

const NUMBER = String.raw`(\d+[.,]?\d{0,2}|[.,]\d{1,2})`;

/**
 * A field of the type "number" would change its value as the wheel scrolls the page, and knows one decimal sign only.
 * A signed one insists on its sign, since many who type 2 beside "no comments" mean -2.
 */
export function MarksField({
  name,
  label,
  value = "",
  hint,
  isSigned,
  onType,
}: FieldProps & { isSigned?: boolean; onType?(marks: number): void }): JSX.Element {
  return (
    <input
      type="text"
      class="number"
      name={name}
      aria-label={label}
      placeholder={hint}
      defaultValue={String(value)}
      required
      pattern={isSigned ? ` *([+\\-−]${NUMBER}|0) *` : ` *${NUMBER} *`}
      title={isSigned ? "Marks with their sign, such as -2 or +1.5" : "A number of marks, such as 7 or 7.5"}
      onFocus={(event) => event.currentTarget.select()}
      onInput={(event) => onType?.(typedNumber(event.currentTarget.value))}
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
