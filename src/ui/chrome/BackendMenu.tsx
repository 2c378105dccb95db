import {
  Content,
  Item,
  ItemIndicator,
  Portal,
  RadioGroup,
  RadioItem,
  Root,
  Separator,
  Trigger,
} from '@radix-ui/react-dropdown-menu';
import { Check, Cpu } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { BackendChoice } from '../../notebook/document';
import type { AdapterReport } from '../../runtime/notebook/messages';
import { BACKEND_NAMES, chooseBackend } from '../state/backend';
import { useStore } from '../state/store';
import { worker } from '../state/worker';
import { deferred } from './deferred';

const ComparisonDialog = deferred(async () => (await import('./ComparisonDialog')).ComparisonDialog);

function remarksOn(adapter: AdapterReport | undefined): Record<BackendChoice, string> {
  const name = !adapter
    ? '…'
    : 'problem' in adapter
      ? adapter.problem
      : `${adapter.name}${adapter.isSoftware ? ' (software)' : ''}`;
  const mayUseGpu = crossOriginIsolated && adapter && 'isSoftware' in adapter && !adapter.isSoftware;
  return {
    auto: !adapter ? '…' : mayUseGpu ? 'the GPU for large tensors' : 'the CPU, on this page',
    cpu: '',
    webgpu: name,
  };
}

function Choices({ onCompare }: { onCompare(): void }): ReactNode {
  const backend = useStore(({ notebook }) => notebook.backend);
  const [adapter, setAdapter] = useState<AdapterReport>();
  useEffect(
    () =>
      void worker()
        .ask<AdapterReport>((service) => service.adapter())
        .then(setAdapter),
    [],
  );
  const remarks = remarksOn(adapter);
  const hasAdapter = adapter !== undefined && 'name' in adapter;
  return (
    <>
      <RadioGroup className="choices" value={backend} onValueChange={(value) => chooseBackend(value as BackendChoice)}>
        {(Object.keys(BACKEND_NAMES) as BackendChoice[]).map((choice) => (
          <RadioItem key={choice} value={choice}>
            <ItemIndicator asChild>
              <Check aria-hidden="true" />
            </ItemIndicator>
            <span>{BACKEND_NAMES[choice]}</span> <small>{remarks[choice]}</small>
          </RadioItem>
        ))}
      </RadioGroup>
      <Separator className="separator" />
      <Item disabled={!hasAdapter || !crossOriginIsolated} onSelect={onCompare}>
        <span>Check against CPU</span> {hasAdapter && !crossOriginIsolated && <small>choose WebGPU first</small>}
      </Item>
    </>
  );
}

export function BackendMenu(): ReactNode {
  const name = useStore(({ notebook }) => BACKEND_NAMES[notebook.backend]);
  const [isComparing, setComparing] = useState(false);
  return (
    <Root modal={false}>
      <Trigger className="button backend" aria-label={`Back end: ${name}`}>
        <Cpu aria-hidden="true" />
        <span>{name}</span>
      </Trigger>
      <Portal>
        <Content className="popover menu" align="end" sideOffset={6} collisionPadding={8}>
          <Choices onCompare={() => setComparing(true)} />
        </Content>
      </Portal>
      {isComparing && <ComparisonDialog onClose={() => setComparing(false)} />}
    </Root>
  );
}
