import type { ReactNode } from 'react';
import { LESSONS } from '../../learning/lessons';
import { EntryCard } from './EntryCard';

export function LessonList(): ReactNode {
  return (
    <>
      <div className="learn-lead">
        <p>About five minutes each. You predict what the code will do, and then you see it.</p>
      </div>
      <ol className="entry-cards">
        {LESSONS.map((lesson, place) => (
          <EntryCard key={lesson.id} entry={lesson} number={place + 1} />
        ))}
      </ol>
    </>
  );
}
