import { Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { FilesButton } from '../files/FilesButton';
import { LearnButton } from '../learn/LearnButton';
import { ShareButton } from '../share/ShareButton';
import { toggleTheme, useTheme } from '../theme/theme';
import { BackendMenu } from './BackendMenu';
import { IconButton } from './IconButton';
import { VariablesButton } from './VariablesButton';

export function ToolbarActions(): ReactNode {
  const isDark = useTheme(({ name }) => name === 'dark');
  return (
    <>
      <LearnButton />
      <BackendMenu />
      <FilesButton />
      <VariablesButton />
      <IconButton
        label={isDark ? 'Use the light theme' : 'Use the dark theme'}
        icon={isDark ? Sun : Moon}
        onClick={toggleTheme}
      />
      <ShareButton />
    </>
  );
}
