import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/browser.js';

const { args, ...browser } = launchOptions();
// The same adapter on every machine, also one with a graphics card.
const onSoftware = { ...browser, args: [...args, '--use-webgpu-adapter=swiftshader'] };

// These tests use what `npm run build` made.
export default defineConfig({
  testDir: 'e2e',
  forbidOnly: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    launchOptions: onSoftware,
    viewport: { width: 1440, height: 1000 },
    actionTimeout: 20_000,
    // It would fetch the whole site in every test. Those that need it allow it.
    serviceWorkers: 'block',
  },
});
