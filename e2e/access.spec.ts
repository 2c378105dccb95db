import type { Page } from '@playwright/test';
import { audit } from './audit';
import { expect, test } from './fixtures';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true }).first();

/** Opens it by keyboard, checks it, and finds the focus back on its button. */
async function auditOpened(page: Page, name: string | RegExp, content: string): Promise<void> {
  await button(page, name).press('Enter');
  await expect(page.locator(content).first()).toBeVisible();
  await audit(page, String(name));
  await page.keyboard.press('Escape');
  await expect(button(page, name)).toBeFocused();
}

test('menus, popovers and dialogs have no fault at 200% zoom', async ({ notebook, page }) => {
  await page.setViewportSize({ width: 640, height: 400 });
  await notebook.open('x = np.arange(6).reshape(2, 3)\nv = x[::-1]');
  await auditOpened(page, 'Notebooks', '.menu');
  await auditOpened(page, 'Share', '.share input');
  await auditOpened(page, 'Keyboard shortcuts', 'kbd');
  await auditOpened(page, 'other libraries', '.spellings table');
  await auditOpened(page, /^Arrange/, '.axes-menu');
  await auditOpened(page, /stride lab$/, '.dials');
  await auditOpened(page, 'Learn', '.entry-card');
});

const FAULTY = `# %% [markdown]
# # Faults
# %%
keep = np.tri(2, k=-1, dtype=bool)  # a comment
s = np.exp(np.where(keep, np.ones((2, 2)), -np.inf))
p = s / s.sum(-1, keepdims=True)
print("p", p)
# %%
np.ones((2, 3)) + np.ones(2)`;

test('hints, inspectors, errors, stale output and the editor have no fault at 390 px', async ({ notebook, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await notebook.open(FAULTY);
  await button(page, 'dependencies').press('Enter');
  await expect(page.getByRole('list', { name: 'Findings' })).toBeVisible();
  await expect(page.getByRole('note')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Why it failed' })).toBeVisible();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(['Faults']);
  await expect(page.locator('[aria-live="polite"]').getByText('for cell 2.')).toBeAttached();
  await audit(page, 'faults');

  await notebook.focus(2);
  await page.keyboard.insertText('\n* np.ara');
  await page.keyboard.press('Control+Enter');
  await expect(page.getByRole('alert')).toContainText('SyntaxError');
  await page.keyboard.press('Control+Space');
  await expect(page.locator('.suggest-widget')).toContainText('arange');
  await audit(page, 'stale, with suggestions');
});

test('the keyboard alone gets through a cell, and a screen reader hears each number once', async ({
  notebook,
  page,
}) => {
  await notebook.open('x = np.arange(6).reshape(2, 3) * 10\nv = x.T');
  await expect(button(page, 'Compare or export v')).toBeAttached();
  await expect(page.getByRole('heading', { level: 1 })).toHaveCount(1);
  await notebook.press('Tab');
  await expect(page.getByRole('link', { name: 'Skip to the notebook' })).toBeFocused();
  await notebook.press('Enter', 'Tab');
  await expect(page.getByRole('textbox')).toBeFocused();

  // Past the editor come the chips, the views, and the tools and the cells of each picture.
  await notebook.press('Tab', 'Tab', 'ArrowRight', 'ArrowRight', 'ArrowRight');
  await expect(button(page, 'memory')).toBeFocused();
  await notebook.press('Tab', 'Tab', 'Tab', 'Tab');
  await expect(notebook.plot('v')).toBeFocused();
  await expect(notebook.answer()).toContainText('v[0, 0] = 0 is x[0, 0].');
  await notebook.press('ArrowRight');
  await expect(notebook.answer()).toContainText('v[0, 1] = 30 is x[1, 0].');
  await expect(page.locator('[role="status"], [aria-live]').filter({ hasText: 'v[0, 1]' })).toHaveCount(1);

  await notebook.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Ctrl+Shift+↑');
  await notebook.press('Escape');
  await expect(notebook.plot('v')).toBeFocused();

  await notebook.cell(1).press('Enter');
  await notebook.press('Control+End', 'Enter', 'Tab', '?');
  await expect.poll(() => notebook.code()).toMatch(/^x = .*\nv = x.T\n {4}\?$/);
});
