import { fireEvent, render, screen, waitFor } from '@testing-library/react';
import { beforeAll, expect, test, vi } from 'vitest';
import { newCell } from '../../src/notebook/document';
import { MarkdownCell } from '../../src/ui/cells/MarkdownCell';
import { markdown } from '../../src/ui/cells/markdown-syntax';

// DOMPurify reads every name through this getter, which happy-dom answers only in its subclasses.
beforeAll(async () => {
  Object.defineProperty(Node.prototype, 'nodeName', {
    get() {
      return this.nodeName;
    },
  });
  await import('../../src/ui/cells/render-markdown');
}, 60_000);

async function show(text) {
  const { container } = render(<MarkdownCell cell={newCell('markdown', text)} number={1} />);
  await waitFor(() => expect(container.querySelector('.markdown:not([aria-busy])')).not.toBeNull());
  return container;
}

const addressesIn = (container) => [...container.querySelectorAll('[href]')].map((link) => link.getAttribute('href'));

test('headings, code, lists and tables are rendered', async () => {
  const container = await show('## Strides\n\n- `a < b`\n\n| axis |\n| --- |\n| **0** |');
  expect(screen.getByRole('heading', { level: 2 }).textContent).toBe('Strides');
  expect(['li code', 'td strong'].map((selector) => container.querySelector(selector).textContent)).toEqual([
    'a < b',
    '0',
  ]);
});

test.each([
  '<script>window.wasRun = true</script>',
  '<img src="x" onerror="window.wasRun = true">',
  'text <svg onload="window.wasRun = true"></svg>',
  '<style>body { display: none }</style>',
])('HTML shows as the text that it is: %s', async (html) => {
  const container = await show(html);
  expect(container.textContent.trim()).toBe(html);
  expect(container.querySelector('script, img, svg, style')).toBeNull();
});

test.each([
  '[go](javascript:void(0))',
  '[go](JaVaScRiPt:void(0))',
  '[go](java&#115;cript:void(0))',
  '[go](data:text/html,hello)',
  '![go](javascript:void(0))',
  '<javascript:void(0)>',
])('a link that would run code has no address: %s', async (text) => {
  expect(addressesIn(await show(text))).toEqual([]);
});

test('HTML that only shapes text counts, without its styles and handlers', async () => {
  const container = await show(
    '<center><b style="position: fixed" onclick="run()">Due</b></center>\n\none<br>x<sub>i</sub> <!-- a note -->\n\n' +
      '<details>\n<summary>Hint</summary>\n\nSubtract the `max`.\n\n</details>\n\n<a href="javascript:run()">go</a>',
  );
  expect(container.querySelector('center').innerHTML).toBe('<b>Due</b>');
  expect(container.querySelector('br ~ sub').textContent).toBe('i');
  expect(container.querySelector('details:not([open]) > summary + p > code').textContent).toBe('max');
  expect([container.textContent.includes('note'), addressesIn(container)]).toEqual([false, []]);
});

test.each(['if a<b and c>d', 'from <s> to </s>, then <pad>', 'a List<int>'])('%s has no tag', async (text) => {
  expect((await show(text)).textContent.trim()).toBe(text);
});

/** Each formula's kind and TeX. */
function formulasIn(text) {
  const holder = Object.assign(document.createElement('div'), { innerHTML: markdown.parse(text) });
  return [...holder.querySelectorAll('[data-formula]')].map((each) => `${each.dataset.formula} ${each.textContent}`);
}

test.each([
  ['so $a*b*c < \\{i\\}$ and \\(x_i\\).', ['inline a*b*c < \\{i\\}', 'inline x_i']],
  ['so $$x$$ is', ['display x']],
  ['Then\n$$\na\n- b\n=\nc\n$$\nholds', ['display a\n- b\n=\nc']],
  ['so $$\na\n$$\n\nand\n$$\nb\n$$', ['display a', 'display b']],
  ['\\[\nx\n\\]', ['display x']],
  ['## Loss\n\\begin{align*}a \\\\ b\\end{align*}\nwhere', ['display \\begin{align*}a \\\\ b\\end{align*}']],
  ['```math\nx\n```', ['display x']],
  ['For $5 and $6, or $5 or *only* $4', []],
  ['`$x$`, \\$y\\$ and x\\[0\\]\n\n```sh\n$$\n$a$\n$$\n```', []],
])('the formulas in %j are found', (text, formulas) => expect(formulasIn(text)).toEqual(formulas));

test.each(['#größe-a-view', '#Gr%C3%B6%C3%9Fe:-a-view'])('%s leads to its heading in this page', async (address) => {
  await show(`[on](${address})\n\n## First\n\n## Größe: a \`view\``);
  const scroll = vi.spyOn(screen.getAllByRole('heading')[1], 'scrollIntoView');
  const isFollowed = fireEvent.click(screen.getByRole('link'));
  expect([isFollowed, scroll.mock.calls.length]).toEqual([false, 1]);
});

test('a link opens in a tab that cannot reach this one', async () => {
  await show('[docs](https://example.invalid/docs)');
  expect(screen.getByRole('link', { name: 'docs' })).toMatchObject({
    href: 'https://example.invalid/docs',
    target: '_blank',
    rel: expect.stringContaining('noopener'),
  });
});

test('an image is not loaded, and becomes a link', async () => {
  const container = await show('![a "plot"](https://example.invalid/plot.png)');
  expect(container.querySelector('img')).toBeNull();
  expect(screen.getByRole('link', { name: 'a "plot"' }).href).toBe('https://example.invalid/plot.png');
});
