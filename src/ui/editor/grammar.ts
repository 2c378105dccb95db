// Monaco's colouring of Python, except that a name after a dot is no built-in: it would colour `.sum` and not `.mean`.
import { monaco } from './monaco';

const ATTRIBUTE: monaco.languages.IMonarchLanguageRule = [/\.[a-zA-Z_]\w*/, 'identifier'];

monaco.languages.registerTokensProviderFactory('python', {
  async create() {
    const { language } = await import('monaco-editor/languages/definitions/python/python');
    return { ...language, tokenizer: { ...language.tokenizer, root: [ATTRIBUTE, ...language.tokenizer.root] } };
  },
});
