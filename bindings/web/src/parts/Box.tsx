interface Props {
  label: string;
  value: string;
  onChange: (value: string) => void;
  hint?: string;
}

/** One line of input, under its label. */
export function Box({ label, value, onChange, hint }: Props) {
  return (
    <label class="box">
      {label}
      <input
        type="text"
        value={value}
        placeholder={hint}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}
