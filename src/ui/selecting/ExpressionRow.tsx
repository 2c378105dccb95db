// One expression, with what it gives and the buttons that take it.
import { Check, Copy, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { tupleText } from '../../pictures/text';
import type { Answer } from '../../runtime/notebook/client';
import { copy } from '../chrome/copy';
import { IconButton } from '../chrome/IconButton';

export type Expression = NonNullable<Answer<'selection'>>['expressions'][number];

const MEMORY: Record<Expression['memory'], readonly [words: string, badge: string]> = {
  view: ['a view', 'view'],
  copy: ['a copy', 'copy'],
  scalar: ['a scalar', 'copy'],
  itself: ['itself', 'view'],
};

const FORMS: Record<Expression['form'], string> = {
  slice: 'slice',
  list: 'list of positions',
  'cross product': 'lists, crossed',
  diagonal: 'diagonal',
  triangle: 'triangle',
  'mask variable': 'your mask',
  condition: 'holds for these values',
  'kept axes': 'keeps every axis',
  'paired lists': 'cell by cell',
  mask: 'mask',
};

/** As it is read aloud. */
export const describe = ({ code, shape, memory }: Expression): string =>
  `${code}, shape ${tupleText(shape)}, ${MEMORY[memory][0]}.`;

export interface ExpressionRowProps {
  readonly expression: Expression;
  readonly isSimplest: boolean;
  onAdd(): void;
}

export function ExpressionRow({ expression, isSimplest, onAdd }: ExpressionRowProps): ReactNode {
  const { form, setup = [], code, shape, memory } = expression;
  const text = [...setup, code].join('\n');
  const [copied, setCopied] = useState<string>();
  const [copyWord, CopyIcon] = copied === text ? ['Copied', Check] : ['Copy', Copy];
  const onCopy = async (): Promise<void> => setCopied((await copy(Promise.resolve(text))) ? text : undefined);
  const [words, badge] = MEMORY[memory];
  return (
    <li className="expression">
      <pre>
        {setup.length > 0 && <span className="muted">{`${setup.join('\n')}\n`}</span>}
        <code>{code}</code>
      </pre>
      <p>
        <code>{tupleText(shape)}</code> <span className={`badge ${badge}`}>{words}</span>{' '}
        <span className="muted">· {FORMS[form]}</span>
      </p>
      {isSimplest ? (
        <div>
          <button type="button" className="button" onClick={onCopy}>
            <CopyIcon aria-hidden="true" /> {copyWord}
          </button>
          <button type="button" className="button" onClick={onAdd}>
            <Plus aria-hidden="true" /> Add as a cell
          </button>
        </div>
      ) : (
        <div>
          <IconButton label={`${copyWord} ${code}`} icon={CopyIcon} onClick={onCopy} />
          <IconButton label={`Add ${code} as a cell`} icon={Plus} onClick={onAdd} />
        </div>
      )}
    </li>
  );
}
