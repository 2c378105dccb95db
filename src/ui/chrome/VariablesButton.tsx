import { Content, Portal, Root, Trigger } from '@radix-ui/react-popover';
import { Variable } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Buffer } from '../../pictures/scene';
import { countText } from '../../pictures/text';
import { useStore } from '../state/store';
import { worker } from '../state/worker';
import './variables.css';

function Buffers(): ReactNode {
  const isRunning = useStore(({ run }) => run.isRunning);
  const [buffers, setBuffers] = useState<readonly Buffer[]>();
  useEffect(() => {
    if (!isRunning)
      void worker()
        .ask((service) => service.buffers())
        .then(setBuffers);
  }, [isRunning]);
  if (!buffers?.length) return <p>{isRunning ? 'Waiting for the run to end…' : 'No variable holds a tensor.'}</p>;
  return buffers.map(({ bytes, variables }) => (
    <section key={variables[0].name} aria-label={`Buffer of ${variables[0].name}`}>
      <h2>
        {countText(bytes, 'byte')}
        {variables.length > 1 && <span className="badge view">shared by {variables.length}</span>}
      </h2>
      <dl>
        {variables.map(({ name, description }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{description}</dd>
          </div>
        ))}
      </dl>
    </section>
  ));
}

export function VariablesButton(): ReactNode {
  return (
    <Root>
      <Trigger className="button variables-button" aria-label="Variables">
        <Variable aria-hidden="true" />
        <span>Variables</span>
      </Trigger>
      <Portal>
        <Content
          className="popover variables"
          align="end"
          sideOffset={6}
          collisionPadding={8}
          aria-label="Variables, by the buffer that they share"
        >
          <p className="muted">By the buffer that they share, at the end of the run. Strides count elements.</p>
          <Buffers />
        </Content>
      </Portal>
    </Root>
  );
}
