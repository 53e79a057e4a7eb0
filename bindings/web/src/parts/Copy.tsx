import { useEffect, useState } from "preact/hooks";

const SHOWN_MS = 2000;

export function Copy({ text, what }: { text: string; what: string }) {
  const [result, setResult] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setResult(""), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [result]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setResult("Copied");
    } catch {
      setResult("The browser refuses; select the text instead");
    }
  }

  return (
    <span class="copy">
      <span role="status">{result}</span>
      <button type="button" aria-label={`Copy ${what}`} onClick={() => void copy()}>
        Copy
      </button>
    </span>
  );
}
