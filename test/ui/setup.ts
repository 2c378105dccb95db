// Runs before each file of component tests. happy-dom has neither a canvas nor workers.
import { cleanup, configure } from '@testing-library/react';
import { afterEach, vi } from 'vitest';
import { useStore } from '../../src/ui/state/store';
import { connect } from './support';

vi.mock('../../src/ui/pictures/paint-cells', () => ({ paintTile() {} }));
vi.mock('../../src/ui/pictures/paint-marks', () => ({ paintMarks() {} }));
vi.mock('../../src/ui/state/worker', async (original) => {
  const { client } = await import('./support');
  return { ...(await original()), worker: () => client };
});

// What a test waits for may first have to be compiled, and the default second is too little on a busy machine.
configure({ asyncUtilTimeout: 30_000 });

afterEach(() => {
  cleanup();
  connect(null);
  useStore.setState({ ...useStore.getInitialState(), opened: useStore.getState().opened }, true);
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});
