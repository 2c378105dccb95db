import './learn.css';
import { Content, List, Root, Trigger } from '@radix-ui/react-tabs';
import { type ReactNode, Suspense } from 'react';
import { Dialog } from '../chrome/Dialog';
import { Guard } from '../chrome/Guard';
import { moveAmong } from '../search/arrows';
import { TABS } from './tabs';
import { openLearn, useLearnWindow } from './window';

export function LearnWindow({ onClose }: { onClose(): void }): ReactNode {
  const asked = useLearnWindow(({ tab }) => tab);
  const shown = TABS.find(({ id }) => id === asked) ?? TABS[0];
  return (
    <Dialog
      title="Learn"
      description="Everything here opens as a notebook that you can change."
      closeLabel="Close Learn"
      className="learn"
      onClose={onClose}
    >
      <Root className="learn-tabs" value={shown.id} onValueChange={openLearn}>
        <List aria-label="Ways to learn">
          {TABS.map(({ id, label }) => (
            <Trigger key={id} value={id}>
              {label}
            </Trigger>
          ))}
        </List>
        {TABS.map(({ id, Panel }) => (
          <Content
            key={id}
            value={id}
            className="learn-panel"
            tabIndex={-1}
            onKeyDown={(event) => moveAmong(event, '.entry-card')}
          >
            <Guard resetOn={id} what="This list">
              <Suspense fallback={<p className="muted">Loading…</p>}>
                <Panel />
              </Suspense>
            </Guard>
          </Content>
        ))}
      </Root>
    </Dialog>
  );
}
