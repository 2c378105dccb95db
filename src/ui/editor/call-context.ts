// Reading the text before the cursor, which is usually half typed and so cannot be parsed.
const STRINGS_AND_COMMENTS = /"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|#.*/g;
const CLOSED_STRING = /^("""[\s\S]*"""|'''[\s\S]*'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')$/;

/** Stands in a path for an expression that is not a name, as in `x[0].`. */
const SOME_EXPRESSION = '?';

export function endsInStringOrComment(before: string): boolean {
  const last = [...before.matchAll(STRINGS_AND_COMMENTS)].at(-1);
  return last !== undefined && last.index + last[0].length === before.length && !CLOSED_STRING.test(last[0]);
}

/** The dotted names that the text ends in. The last is empty just after a dot. */
export function trailingPath(before: string): string[] {
  const path = (/[\p{L}\p{N}_.]*$/u.exec(before.slice(-200))?.[0] ?? '').split('.');
  return path.length > 1 && path[0] === '' ? path.with(0, SOME_EXPRESSION) : path;
}

/** The innermost call that is still open, and which of its arguments is being typed. */
export function openCall(before: string): { path: string[]; position: number; keyword?: string } | undefined {
  const text = before.replace(STRINGS_AND_COMMENTS, (found) => ' '.repeat(found.length));
  const open: { start: number; commas: number[] }[] = [];
  for (const { 0: character, index } of text.matchAll(/[()[\]{},]/g)) {
    if (character === ',') open.at(-1)?.commas.push(index);
    else if ('([{'.includes(character)) open.push({ start: index, commas: [] });
    else open.pop();
  }
  const call = open.findLast(({ start }) => text[start] === '(' && /[\p{L}\p{N}_]/u.test(text[start - 1] ?? ''));
  if (!call) return undefined;
  const keyword = /^\s*(\w+)\s*=(?!=)/.exec(text.slice((call.commas.at(-1) ?? call.start) + 1))?.[1];
  return { path: trailingPath(text.slice(0, call.start)), position: call.commas.length, keyword };
}

/** The optional parameters of a signature that can be given by name. */
export function keywordsAmong(parameters: readonly string[]): string[] {
  return parameters.slice(parameters.indexOf('/') + 1).flatMap((parameter) => /^(\w+)=/.exec(parameter)?.[1] ?? []);
}
