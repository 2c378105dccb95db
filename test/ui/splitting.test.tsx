import { expect, test } from 'vitest';
import { newCell, newNotebook } from '../../src/notebook/document';
import { offerSplitting } from '../../src/ui/state/splitting';
import { useStore } from '../../src/ui/state/store';

const cells = () => useStore.getState().notebook.cells.map(({ kind, text }) => `${kind} ${text}`);
const actions = () => useStore.getState().notices.map(({ action }) => action);

function paste(text) {
  const pasted = newCell('code', text);
  useStore.setState({ notebook: newNotebook([newCell('code', 'a'), pasted, newCell('code', 'z')]), notices: [] });
  offerSplitting(pasted.id);
}

test('pasted notebook text is split into its cells when asked, with undo', () => {
  const text = '# %% [markdown]\n# # Title\n# %%\nx = 1';
  paste(text);
  expect(cells()).toHaveLength(3);
  actions()[0].run();
  expect(cells()).toEqual(['code a', 'markdown # Title', 'code x = 1', 'code z']);
  actions()[0].run();
  expect(cells()).toEqual(['code a', `code ${text}`, 'code z']);
});

test('a marker in a string is no reason to ask', () => {
  paste('s = """\n# %%\n"""');
  expect(actions()).toEqual([]);
});
