import { Keyboard, Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { FilesButton } from '../files/FilesButton';
import { openSheet } from '../keys/sheet-state';
import { LearnButton } from '../learn/LearnButton';
import { ShareButton } from '../share/ShareButton';
import { toggleTheme, useOtherTheme } from '../theme/theme';
import { Announcer } from './Announcer';
import { BackendMenu } from './BackendMenu';
import { IconButton } from './IconButton';
import { VariablesButton } from './VariablesButton';

export function ToolbarActions(): ReactNode {
  const other = useOtherTheme();
  return (
    <>
      <LearnButton />
      <BackendMenu />
      <FilesButton />
      <VariablesButton />
      <IconButton label="Keyboard shortcuts" icon={Keyboard} aria-haspopup="dialog" onClick={openSheet} />
      <IconButton label={`Use the ${other} theme`} icon={other === 'light' ? Sun : Moon} onClick={toggleTheme} />
      <ShareButton />
      <Announcer />
    </>
  );
}
