// Monaco ships this module without its types.
declare module 'monaco-editor/languages/definitions/python/python' {
  export const language: import('monaco-editor/editor').languages.IMonarchLanguage;
}
