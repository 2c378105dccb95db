// The chips of a statement's steps.
import { ChevronDown, ChevronLeft, ChevronRight, ChevronsRight, ChevronUp } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { foldedCount } from '../../pictures/chips';
import type { ChipChoice, ChipRow } from '../../pictures/scene';
import { IconButton } from '../chrome/IconButton';

export interface StepsProps {
  readonly rows: readonly ChipRow[];
  onChoose(path: readonly ChipChoice[]): void;
  /** Stands at the end of the first row. */
  readonly children?: ReactNode;
}

/** Choosing the last chip means "the end", so that the picture follows a statement as it is typed. */
const choiceOf = ({ chips }: ChipRow, index: number): ChipChoice => ({
  label: chips[index].label,
  index: index === chips.length - 1 ? -1 : index,
});

/** Scrolls a crowded row, and not the page, to its chosen chip. */
function reveal(chip: HTMLElement | null): void {
  const row = chip?.closest('.chips');
  if (chip && row) row.scrollLeft = chip.offsetLeft - (row.clientWidth - chip.offsetWidth) / 2;
}

export function Steps({ rows, onChoose, children }: StepsProps): ReactNode {
  const pathTo = (depth: number, index: number): ChipChoice[] => [
    ...rows.slice(0, depth).map((row) => choiceOf(row, row.selected)),
    choiceOf(rows[depth], index),
  ];
  const deepest = rows.length - 1;
  const folded = foldedCount(rows);
  const step = (depth: number, by: number): void => {
    const index = rows[depth].selected + by;
    if (index >= 0 && index < rows[depth].chips.length) onChoose(pathTo(depth, index));
  };
  const onKeyDown = (depth: number, event: KeyboardEvent<HTMLElement>): void => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    step(depth, by);
    event.currentTarget.closest('.chips')?.querySelectorAll<HTMLElement>('.chip')[rows[depth].selected + by]?.focus();
  };
  const controls = (
    <div className="step-controls" role="toolbar" aria-label="Views of the step">
      {rows.length > 0 && (
        <>
          <IconButton
            label="Previous step"
            icon={ChevronLeft}
            disabled={rows[deepest].selected === 0}
            onClick={() => step(deepest, -1)}
          />
          <IconButton
            label="Next step"
            icon={ChevronRight}
            disabled={rows[deepest].selected === rows[deepest].chips.length - 1}
            onClick={() => step(deepest, 1)}
          />
        </>
      )}
      {children}
    </div>
  );
  return (
    <div className="steps">
      {folded > 0 && (
        <div className="chips" data-crowded role="toolbar" aria-label="Outer steps">
          {rows.slice(0, folded).map(({ chips, selected }, depth) => (
            <span key={depth} className="chip-group">
              {depth > 0 && <ChevronsRight className="chip-joint" aria-hidden="true" />}
              <button
                ref={depth === folded - 1 ? reveal : undefined}
                type="button"
                className="chip crumb"
                title="Go back out to this step"
                onClick={() => onChoose(pathTo(depth, selected))}
              >
                {chips[selected].label}
              </button>
            </span>
          ))}
        </div>
      )}
      {rows.map(
        (row, depth) =>
          depth >= folded && (
            <div
              key={depth}
              className="chips"
              data-crowded={row.isCrowded || undefined}
              role="toolbar"
              aria-label={
                depth === 0 ? 'Steps' : `Steps inside ${rows[depth - 1].chips[rows[depth - 1].selected].label}`
              }
            >
              {row.chips.map(({ label, canOpen, failed }, index) => {
                const isSelected = index === row.selected;
                const isOpen = isSelected && depth < deepest;
                return (
                  <span key={index} className="chip-group">
                    {index > 0 && <ChevronRight className="chip-joint" aria-hidden="true" />}
                    <button
                      ref={isSelected && row.isCrowded ? reveal : undefined}
                      type="button"
                      className="chip"
                      aria-current={isSelected ? 'step' : undefined}
                      data-failed={failed || undefined}
                      tabIndex={isSelected ? 0 : -1}
                      onClick={() => onChoose(pathTo(depth, index))}
                      onKeyDown={(event) => onKeyDown(depth, event)}
                    >
                      {label}
                    </button>
                    {canOpen && (
                      <IconButton
                        label={`${isOpen ? 'Close' : 'Open'} ${label}`}
                        icon={isOpen ? ChevronUp : ChevronDown}
                        aria-expanded={isOpen}
                        tabIndex={isSelected ? 0 : -1}
                        onClick={() =>
                          onChoose([...pathTo(depth, index), ...(isOpen ? [] : [{ label: '', index: 0 }])])
                        }
                      />
                    )}
                  </span>
                );
              })}
            </div>
          ),
      )}
      {controls}
    </div>
  );
}
