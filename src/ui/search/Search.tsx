// The field, the filter and the keys that the gallery and the reference share.
import './search.css';
import { type KeyboardEvent as ReactKeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { moveAmong } from './arrows';

export interface Terms {
  readonly query: string;
  /** Undefined for all of them. */
  readonly library?: string;
}

export interface SearchProps {
  readonly label: string;
  readonly placeholder: string;
  readonly libraries: readonly string[];
  readonly terms: Terms;
  /** How many were found. A screen reader hears it change. */
  readonly status: string;
  /** The selector of each result's own link. */
  readonly result: string;
  readonly children: ReactNode;
  onChange(terms: Terms): void;
}

const isTyping = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean =>
  /^[\w.]$/.test(key) && !(ctrlKey || metaKey || altKey);

export function Search(props: SearchProps): ReactNode {
  const { label, placeholder, libraries, terms, status, result, children, onChange } = props;
  const field = useRef<HTMLInputElement>(null);
  // Taking the focus on arrival would break the arrow keys of the tabs, so the field takes it at the first letter.
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const isInWindow = field.current?.closest('[role="dialog"]')?.contains(event.target as Node);
      if (isInWindow && isTyping(event)) field.current?.focus();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);

  const onKeyDown = (event: ReactKeyboardEvent<HTMLElement>): void => {
    moveAmong(event, result, field.current);
    if (event.target !== field.current || event.altKey || event.metaKey || event.nativeEvent.isComposing) return;
    const first = event.currentTarget.querySelector<HTMLElement>(result);
    if (event.key === 'ArrowDown') first?.focus();
    else if (event.key === 'Enter' && terms.query.trim() !== '') first?.click();
    else return;
    event.preventDefault();
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of the field and the links inside it
    <div className="search" onKeyDown={onKeyDown}>
      <search className="learn-lead">
        <input
          ref={field}
          type="search"
          aria-label={label}
          placeholder={placeholder}
          value={terms.query}
          autoCapitalize="off"
          autoComplete="off"
          spellCheck={false}
          onChange={({ target }) => onChange({ ...terms, query: target.value })}
        />
        <fieldset aria-label="Library">
          {[undefined, ...libraries].map((library) => (
            <button
              key={library ?? ''}
              type="button"
              aria-pressed={library === terms.library}
              onClick={() => onChange({ ...terms, library })}
            >
              {library ?? 'All'}
            </button>
          ))}
        </fieldset>
      </search>
      <p className="muted" role="status">
        {status}
      </p>
      {children}
    </div>
  );
}

/** `3 examples`, or why there are none. */
export function foundText(count: number, [one, many]: readonly [string, string], { query, library }: Terms): string {
  if (count > 0) return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
  return `No ${one}${library ? ` in ${library}` : ''} matches “${query.trim()}”.`;
}
