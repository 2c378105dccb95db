import { expect } from 'vitest';
import { isNearly } from './tools/nearly.mjs';

const essentials = (error) => error && { ...error, message: error.message.trim().split('\n')[0].trim() };

export function expectAgreement(result, { stdout, error, approx }) {
  expect(essentials(result.error)).toEqual(essentials(error));
  if (!(approx && isNearly(result.stdout, stdout))) expect(result.stdout).toBe(stdout);
}
