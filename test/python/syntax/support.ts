import { parse } from '../../../src/python/syntax/parse';
import { ParseError } from '../../../src/python/syntax/source';
import type { Block } from '../../../src/python/syntax/tree';

export function treeOf(text: string): Block {
  return parse({ name: 'test', text });
}

/** The syntax error in a text, if there is one. Any other exception fails the test. */
export function errorOf(text: string): ParseError | undefined {
  try {
    treeOf(text);
    return undefined;
  } catch (error) {
    if (error instanceof ParseError) return error;
    throw error;
  }
}
