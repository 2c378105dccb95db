import { fireEvent, render, screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { useState } from 'react';
import { describe, expect, test } from 'vitest';
import { Passes } from '../../src/ui/scene/Passes';
import { Steps } from '../../src/ui/scene/Steps';
import { MATRIX, open } from '../runtime/support';

/** The controls, joined to the scenes that they ask for. */
function Controls({ notebook }) {
  const [focus, setFocus] = useState({});
  const { rows, sliders } = notebook.look(focus);
  return (
    <>
      <Steps rows={rows} onChoose={(path) => setFocus({ ...focus, path })} />
      <Passes sliders={sliders} passes={focus.passes} onChange={(passes) => setFocus({ ...focus, passes })} />
    </>
  );
}

const show = async (text) => render(<Controls notebook={await open(text)} />);
const button = (name) => screen.getByRole('button', { name });
const chosen = () => screen.getAllByRole('button', { current: 'step' }).map(({ textContent }) => textContent);

const CHAIN = `${MATRIX}v = x[1:].T`;

describe('chips', () => {
  test('start at the last step, and a click chooses another', async () => {
    await show(CHAIN);
    expect(chosen()).toEqual(['.T']);
    await userEvent.click(button('[1:]'));
    expect(chosen()).toEqual(['[1:]']);
  });

  test('Tab reaches the chosen one, and the arrow keys take the focus along as far as the ends', async () => {
    await show(CHAIN);
    await userEvent.tab();
    const visited = [];
    for (const key of ['Right', 'Left', 'Left', 'Left', 'Right']) {
      await userEvent.keyboard(`{Arrow${key}}`);
      expect([document.activeElement.textContent]).toEqual(chosen());
      visited.push(...chosen());
    }
    expect(visited).toEqual(['.T', '[1:]', 'x', 'x', '[1:]']);
  });

  test('the buttons step too, and are disabled at the ends', async () => {
    await show(CHAIN);
    const disabled = () => ['Previous step', 'Next step'].map((name) => button(name).hasAttribute('aria-disabled'));
    expect(disabled()).toEqual([false, true]);
    await userEvent.click(button('Previous step'));
    await userEvent.click(button('Previous step'));
    expect([chosen(), disabled()]).toEqual([['x'], [true, false]]);
  });

  test('choosing the last one follows the statement as it grows', async () => {
    const { rerender } = await show(CHAIN);
    await userEvent.click(button('.T'));
    rerender(<Controls notebook={await open(`${CHAIN}.copy()`)} />);
    expect(chosen()).toEqual(['.copy()']);
  });

  test('deep in calls, the outer rows fold into one line that leads back out', async () => {
    await show(`def g(a):\n    return a.T\ndef f(a):\n    return g(a)\n${MATRIX}y = f(x)`);
    for (const label of ['f(x)', 'return g(a)', 'g(a)']) await userEvent.click(button(`Open ${label}`));
    const crumbs = within(screen.getByRole('toolbar', { name: 'Outer steps' })).getAllByRole('button');
    expect([crumbs.map(({ textContent }) => textContent), chosen()]).toEqual([
      ['f(x)', 'return g(a)'],
      ['g(a)', 'return a.T'],
    ]);
    await userEvent.click(crumbs[1]);
    expect(chosen()).toEqual(['f(x)', 'return g(a)']);
  });

  test('a call opens into a row of its own, which the buttons step through, and closes again', async () => {
    await show(`def f(a):\n    b = a * 2\n    return b.T\n${MATRIX}y = f(x)`);
    await userEvent.click(button('Open f(x)'));
    expect(within(screen.getByRole('toolbar', { name: 'Steps inside f(x)' })).getByText('b = a * 2')).toBeDefined();
    expect(chosen()).toEqual(['f(x)', 'b = a * 2']);
    await userEvent.click(button('Next step'));
    expect(chosen()).toEqual(['f(x)', 'return b.T']);
    await userEvent.click(screen.getByRole('button', { name: 'Close f(x)', expanded: true }));
    expect(chosen()).toEqual(['f(x)']);
  });
});

describe('sliders', () => {
  test('are named by their loops, say their pass, and move one at a time', async () => {
    await show('for i in range(2):\n    for j in range(3):\n        y = np.array([i, j])');
    const [outer, inner] = [/for i in/, /for j in/].map((name) => screen.getByRole('slider', { name }));
    fireEvent.change(inner, { target: { value: 1 } });
    fireEvent.change(outer, { target: { value: 0 } });
    expect([outer, inner].map((slider) => slider.getAttribute('aria-valuetext'))).toEqual([
      'pass 1 of 2: i = 0',
      'pass 2 of 3: j = 1',
    ]);
  });

  test('count the passes that were dropped, and keep a choice that is out of range within it', () => {
    const slider = { key: 'loop', label: 'while True', count: 5, position: 4, description: '', dropped: 1200 };
    const { container } = render(<Passes sliders={[slider]} passes={{ loop: 99 }} onChange={() => {}} />);
    expect(container.textContent).toContain('1,200 were dropped');
    expect(screen.getByRole('slider').value).toBe('4');
  });
});
