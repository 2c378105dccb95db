import { Content, Item, Portal, Root, Separator, Trigger } from '@radix-ui/react-dropdown-menu';
import { Ellipsis } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { Picture } from '../../pictures/picture';
import { IconButton } from '../chrome/IconButton';
import type { EXPORTS } from '../export/actions';
import { SelectButton, type SelectButtonProps } from '../selecting/SelectButton';
import { notify, useStore } from '../state/store';

type Export = readonly [format: keyof typeof EXPORTS, label: string, what: string];

const ITEMS: readonly Export[] = [
  ['svg', 'Save as SVG', 'picture'],
  ['png', 'Save as PNG', 'picture'],
  ['npy', 'Save as .npy', 'values'],
  ['code', 'Copy as code', 'values'],
];

const ONE_OF_SEVERAL = '.picture + .picture, .picture:has(+ .picture)';

const STEP_ITEMS: readonly Export[] = [
  ['stepSvg', 'Save the step as SVG', 'all pictures'],
  ['stepPng', 'Save the step as PNG', 'all pictures'],
];

export interface FigureMenuProps {
  readonly owner: string;
  readonly picture: Picture;
  /** For a figure whose cells can be selected. */
  readonly selecting?: Omit<SelectButtonProps, 'picture'>;
  onCompare?(request: { readonly cellId: string; readonly opener: HTMLElement }): void;
}

/** The worker finds a run by a cell. A panel or a dialog is no cell, and shows the latest run, as the first cell does. */
export function cellFor(owner: string): string {
  const { notebook, results } = useStore.getState();
  return results.has(owner) ? owner : (notebook.cells.find(({ id }) => results.get(id)?.output)?.id ?? owner);
}

export function FigureMenu({ owner, picture, selecting, onCompare }: FigureMenuProps): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  const [isInStep, setInStep] = useState(false);
  const save = async (format: keyof typeof EXPORTS): Promise<void> => {
    const figure = button.current?.closest('figure');
    try {
      const { EXPORTS } = await import('../export/actions');
      if (figure) await EXPORTS[format]({ cellId: cellFor(owner), picture, figure });
    } catch (thrown) {
      notify({ topic: 'export', isError: true, text: (thrown as Error).message });
    }
  };
  return (
    <Root modal={false} onOpenChange={() => setInStep(Boolean(button.current?.closest(ONE_OF_SEVERAL)))}>
      {selecting && <SelectButton picture={picture} {...selecting} />}
      <Trigger asChild>
        <IconButton
          ref={button}
          label={`${onCompare ? 'Compare or export' : 'Export'} ${picture.label}`}
          icon={Ellipsis}
        />
      </Trigger>
      <Portal>
        <Content className="popover menu" style={{ minWidth: 190 }} align="start" sideOffset={4} collisionPadding={8}>
          {onCompare && (
            <>
              <Item onSelect={() => button.current && onCompare({ cellId: cellFor(owner), opener: button.current })}>
                Compare with…
              </Item>
              <Separator className="separator" />
            </>
          )}
          {[...ITEMS, ...(isInStep ? STEP_ITEMS : [])].map(([format, label, what]) => (
            <Item key={format} onSelect={() => save(format)}>
              {label} <small aria-hidden="true">{what}</small>
            </Item>
          ))}
        </Content>
      </Portal>
    </Root>
  );
}
