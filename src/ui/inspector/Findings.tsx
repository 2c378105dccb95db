// What an inspector says, and its links to steps.
import { Check, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Finding, StepLink } from '../../pictures/matrix';
import { Words } from '../chrome/Words';
import { useTyping } from '../state/typing';
import { visit } from '../state/visiting';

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
