// `npm run screenshot`: the README's picture, from the built site.
import { chromium } from '@playwright/test';
import { preview } from 'vite';
import { launchOptions } from './browser.js';

const server = await preview({ preview: { host: '127.0.0.1', port: 0 } });
const [address] = server.resolvedUrls.local;
const browser = await chromium.launch(launchOptions());
const page = await browser.newPage({ viewport: { width: 1440, height: 590 } });
await page.goto(address);
await page.locator('.inlay').last().waitFor();
await page.getByText('Its address is').waitFor();
await page.screenshot({ path: 'docs/screenshot.png' });
await browser.close();
await server.close();
