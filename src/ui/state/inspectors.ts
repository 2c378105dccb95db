// Which inspectors a cell has open.
import { type Cell, changeCell, type Inspector } from '../../notebook/document';
import { useStore } from './store';

let lastChangedIn = 0;

/** One that opens with its notebook must not scroll the page, as one does that a button has asked for. */
export const isInspectorAskedFor = (): boolean => lastChangedIn === useStore.getState().opened;

export function toggleInspector({ id, inspectors: before = [] }: Cell, inspector: Inspector): void {
  const { notebook, opened } = useStore.getState();
  const inspectors = before.includes(inspector) ? before.filter((each) => each !== inspector) : [...before, inspector];
  lastChangedIn = opened;
  useStore.setState({ notebook: changeCell(notebook, id, { inspectors }) });
}
