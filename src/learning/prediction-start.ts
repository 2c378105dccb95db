/** A quick test, which needs no Markdown parser and so can be in the first chunk. */
export const PREDICTION_START = /^\*\*Predict(?::\*\*|\*\*:)/m;
