// Finds a Chromium for the browser tests, the benchmark and the screenshot.
import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { chromium } from '@playwright/test';
import { fail, succeeds } from './commands.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];

function findInstalled() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return [...NAMES.flatMap((name) => folders.map((folder) => join(folder, name))), chromium.executablePath()].find(
    existsSync,
  );
}

/** `CHROMIUM`, or one on the PATH, or else one that this installs. It ends the process rather than return none. */
export function ensureChromium() {
  const { CHROMIUM } = process.env;
  if (CHROMIUM) return existsSync(CHROMIUM) ? CHROMIUM : fail(`CHROMIUM is set to ${CHROMIUM}, which does not exist.`);
  if (findInstalled()) return findInstalled();
  console.log('No Chromium or Chrome was found, so one is being installed…');
  const sudo = process.getuid?.() === 0 ? '' : 'sudo ';
  if (!succeeds('npx playwright install --no-shell chromium')) {
    succeeds(`${sudo}apt-get update -qq && ${sudo}apt-get install -y -qq --no-install-recommends chromium`);
  }
  return (
    findInstalled() ?? fail('No browser could be installed. Install Chromium or Chrome, or set CHROMIUM to its path.')
  );
}

const DISABLED_FEATURES = [
  // For each window, even a hidden one, these load a page of their own that costs half as much as the notebook does.
  'WebUIOmniboxPopup WebUIOmniboxAimPopup',
  // Chromium heeds only the last such list, so this repeats Playwright's, which has no way to be added to.
  'AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter NetworkTimeServiceQuerying OptimizationHints',
  'PaintHolding PreconnectToSearch SuppressFullscreenFromUnfocusedView TcpPortRandomizationWin ThirdPartyStoragePartitioning',
].flatMap((line) => line.split(' '));

export function launchOptions() {
  const args = [
    '--disable-background-networking',
    '--disable-component-update',
    '--enable-unsafe-webgpu',
    `--disable-features=${DISABLED_FEATURES}`,
  ];
  return { executablePath: ensureChromium(), args };
}

/**
 * The settings that give Node's `webgpu` package a software adapter: SwiftShader, which comes with Chromium. They are empty
 * where it is not found, and then the machine needs an adapter of its own.
 */
export function softwareAdapter() {
  const browser = process.env.CHROMIUM ?? findInstalled();
  const folders = [...(browser ? [dirname(realpathSync(browser))] : []), '/usr/lib/chromium'];
  const driver = folders.map((folder) => join(folder, 'vk_swiftshader_icd.json')).find(existsSync);
  return driver ? { VK_ICD_FILENAMES: driver, LD_LIBRARY_PATH: dirname(driver) } : {};
}
