// Completion, signatures and documentation, all from the worker's registry of functions.
import type { Completion } from '../../runtime/notebook/messages';
import { worker } from '../state/worker';
import { endsInStringOrComment, keywordsAmong, openCall, trailingPath } from './call-context';
import { monaco } from './monaco';

const { CompletionItemKind } = monaco.languages;
const KINDS: Record<Completion['kind'], monaco.languages.CompletionItemKind> = {
  function: CompletionItemKind.Function,
  module: CompletionItemKind.Module,
  type: CompletionItemKind.Class,
  variable: CompletionItemKind.Variable,
  property: CompletionItemKind.Property,
};

const MOST_ATTEMPTS = 5;

/** Typing replaces a worker that is busy loading a library, and the question is then put to the next. */
async function namesAfter(path: readonly string[]): Promise<Completion[]> {
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const names = await worker().ask((service) => service.completions(path));
    if (names) return names;
  }
  return [];
}

async function lookUp(path: readonly string[]): Promise<Completion | undefined> {
  return (await namesAfter(path.slice(0, -1))).find(({ name }) => name === path.at(-1));
}

const signatureOf = ({ name, parameters = [] }: Completion): string => `${name}(${parameters.join(', ')})`;

function textBefore(model: monaco.editor.ITextModel, position: monaco.IPosition): string {
  return model.getValue().slice(0, model.getOffsetAt(position));
}

function isCursorInWordAt(model: monaco.editor.ITextModel, start: monaco.IPosition): boolean {
  const editor = monaco.editor.getEditors().find((each) => each.getModel() === model);
  const cursor = editor?.getPosition();
  return cursor?.lineNumber === start.lineNumber && model.getWordUntilPosition(cursor).startColumn === start.column;
}

monaco.languages.registerCompletionItemProvider('python', {
  triggerCharacters: ['.'],
  async provideCompletionItems(model, position) {
    const before = textBefore(model, position);
    const path = trailingPath(before);
    const isNumber = /^\d/.test(path[0]) || before.endsWith('..');
    if (isNumber || endsInStringOrComment(before)) return { suggestions: [] };
    const { startColumn, endColumn } = model.getWordUntilPosition(position);
    const range = new monaco.Range(position.lineNumber, startColumn, position.lineNumber, endColumn);
    const suggestions = (await namesAfter(path.slice(0, -1))).map(({ name, kind, parameters, detail, doc }) => ({
      label: { label: name, detail: parameters && `(${parameters.join(', ')})`, description: detail },
      kind: KINDS[kind],
      insertText: name,
      sortText: `${name.startsWith('_') ? 2 : kind === 'variable' ? 0 : 1}${name}`,
      documentation: doc,
      range,
    }));
    const call = path.length === 1 ? openCall(before) : undefined;
    const callee = call && /[(,]\s*\w*$/.test(before) ? await lookUp(call.path) : undefined;
    const keywords = keywordsAmong(callee?.parameters ?? []).map((keyword) => ({
      label: `${keyword}=`,
      kind: CompletionItemKind.Field,
      insertText: `${keyword}=`,
      // After the program's own variables, which are the likelier argument.
      sortText: `1 ${keyword}`,
      range,
    }));
    // Monaco would keep a late answer for the word that is being typed by then. Given none, it asks again.
    return { suggestions: isCursorInWordAt(model, range.getStartPosition()) ? [...suggestions, ...keywords] : [] };
  },
});

monaco.languages.registerSignatureHelpProvider('python', {
  signatureHelpTriggerCharacters: ['(', ','],
  async provideSignatureHelp(model, position) {
    const call = openCall(textBefore(model, position));
    const found = call && (await lookUp(call.path));
    if (!call || !found?.parameters) return undefined;
    const { parameters } = found;
    const rest = parameters.findIndex((parameter) => /^\*\w/.test(parameter));
    const byPosition = rest >= 0 ? Math.min(rest, call.position) : call.position;
    const activeParameter = call.keyword
      ? parameters.findIndex((parameter) => parameter.split('=')[0] === call.keyword)
      : byPosition;
    const signature = {
      label: signatureOf(found),
      documentation: found.doc,
      parameters: parameters.map((label) => ({ label })),
    };
    return { value: { signatures: [signature], activeSignature: 0, activeParameter }, dispose: () => undefined };
  },
});

monaco.languages.registerHoverProvider('python', {
  async provideHover(model, position) {
    const word = model.getWordAtPosition(position);
    const before = word && textBefore(model, { lineNumber: position.lineNumber, column: word.endColumn });
    const found = before && !endsInStringOrComment(before) ? await lookUp(trailingPath(before)) : undefined;
    if (!found?.parameters) return undefined;
    // Both go in code blocks, since a docstring is the notebook's own text and must not be read as Markdown.
    const block = (language: string, text: string): monaco.IMarkdownString => ({
      value: `~~~~~~~~${language}\n${text.replaceAll('~~~', '~ ~ ~')}\n~~~~~~~~`,
    });
    return { contents: [block('python', signatureOf(found)), ...(found.doc ? [block('text', found.doc)] : [])] };
  },
});
