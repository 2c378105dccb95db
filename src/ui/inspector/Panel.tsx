// What the two inspectors have in common: their frame, their pickers, their findings and their links.
import { Check, Info, TriangleAlert, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Choice, Finding, StepLink } from '../../pictures/matrix';
import type { Scene } from '../../pictures/scene';
import { tupleText } from '../../pictures/text';
import { IconButton } from '../chrome/IconButton';
import { Words } from '../chrome/Words';
import { useTyping } from '../state/typing';
import { visit } from '../state/visiting';
import './inspector.css';

/** The pixels that a panel's border and padding take from the room. */
export const INSET = 26;

export interface InspectorProps {
  readonly cellId: string;
  readonly scene: Scene;
  onClose(): void;
}

export interface PanelProps {
  readonly name: string;
  readonly controls: ReactNode;
  readonly isWaiting: boolean;
  /** Stands in for the content. */
  readonly notice: string | undefined;
  readonly children: ReactNode;
  onClose(): void;
}

export function Panel({ name, controls, isWaiting, notice, children, onClose }: PanelProps): ReactNode {
  const section = useRef<HTMLElement>(null);
  const isFilled = Boolean(children);
  // It opens under the pictures, which may well fill the screen.
  const hasScrolled = useRef(false);
  useEffect(() => {
    if (!hasScrolled.current) section.current?.scrollIntoView({ block: 'nearest' });
    hasScrolled.current ||= isFilled;
  }, [isFilled]);
  return (
    <section ref={section} className="inspector" aria-label={name} aria-busy={isWaiting}>
      <header>
        <div className="inspector-controls">{controls || <b>{name}</b>}</div>
        <IconButton label={`Close the ${name.toLowerCase()}`} icon={X} onClick={onClose} />
      </header>
      {children || <p className="muted">{notice ?? 'Working it out…'}</p>}
    </section>
  );
}

export interface PickerProps {
  readonly label: string;
  readonly chosen: Choice;
  readonly choices: readonly Choice[];
  onChange(key: string): void;
}

export function TensorPicker({ label, chosen, choices, onChange }: PickerProps): ReactNode {
  const isAmbiguous = (choice: Choice): boolean =>
    choices.some((other) => other !== choice && other.label === choice.label);
  return (
    <select aria-label={label} value={chosen.key} onChange={({ target }) => onChange(target.value)}>
      {choices.map((choice) => (
        <option key={choice.key} value={choice.key}>
          {`${choice.label} ${tupleText(choice.shape)}${isAmbiguous(choice) ? `, ${choice.where}` : ''}`}
        </option>
      ))}
    </select>
  );
}

export function Slider({
  label,
  value,
  count,
  onChange,
}: {
  readonly label: string;
  readonly value: number;
  readonly count: number;
  onChange(value: number): void;
}): ReactNode {
  return (
    <label className="axis-slider">
      <span>{label}</span>
      <input
        type="range"
        aria-label={label}
        min={0}
        max={count - 1}
        value={value}
        onChange={({ target }) => onChange(Number(target.value))}
      />
      <span>{value}</span>
    </label>
  );
}

const ICONS = { good: Check, bad: TriangleAlert, plain: Info };

export function Findings({ findings }: { readonly findings: readonly Finding[] }): ReactNode {
  const isTyping = useTyping();
  return (
    <ul className="findings" aria-label="Findings" aria-live={isTyping ? 'off' : 'polite'}>
      {findings.map(({ words, tone }, position) => {
        const Icon = ICONS[tone];
        return (
          <li key={position} data-tone={tone}>
            <Icon aria-hidden="true" />
            <span>
              <Words phrase={words} />
            </span>
          </li>
        );
      })}
    </ul>
  );
}

export function StepButton({ step }: { readonly step: StepLink }): ReactNode {
  return (
    <button type="button" className="step-link" onClick={() => visit(step)}>
      <code>{step.text}</code> <span>{step.where}</span>
    </button>
  );
}
