import type { ReactNode } from 'react';
import { usePalette } from '../theme/theme';
import type { MatrixFigureProps } from './MatrixFigure';

/** The key to the faces that the matrix has. */
export function MatrixLegend({
  matrix,
  faces,
  words,
}: Pick<MatrixFigureProps, 'matrix' | 'faces'> & {
  readonly words: readonly (readonly [verdict: number, text: string])[];
}): ReactNode {
  const palette = usePalette();
  return (
    <div className="legend">
      {words.map(([verdict, text]) => {
        const face = faces[verdict];
        const outline = face?.outline && `inset 0 0 0 1.5px ${palette[face.outline]}`;
        return (
          face &&
          matrix.cells.includes(verdict) && (
            <span key={verdict}>
              <i style={{ background: palette[face.fill], boxShadow: outline }} />
              {text}
            </span>
          )
        );
      })}
    </div>
  );
}
