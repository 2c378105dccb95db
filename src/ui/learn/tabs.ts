import { type ComponentType, lazy } from 'react';

export interface Tab {
  /** What `#learn=` calls it. */
  readonly id: string;
  readonly label: string;
  readonly Panel: ComponentType;
}

export const TABS: readonly Tab[] = [
  {
    id: 'lessons',
    label: 'Lessons',
    Panel: lazy(async () => ({ default: (await import('./LessonList')).LessonList })),
  },
  {
    id: 'puzzles',
    label: 'Puzzles',
    Panel: lazy(async () => ({ default: (await import('../puzzles/PuzzleList')).PuzzleList })),
  },
  {
    id: 'gallery',
    label: 'Gallery',
    Panel: lazy(async () => ({ default: (await import('../gallery/Gallery')).Gallery })),
  },
  {
    id: 'reference',
    label: 'Reference',
    Panel: lazy(async () => ({ default: (await import('../reference/Reference')).Reference })),
  },
];
