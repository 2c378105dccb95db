import type { ReactNode } from 'react';
import { notebookOf } from '../../learning/entry';
import { LESSONS } from '../../learning/lessons';
import { predictionsIn } from '../../learning/prediction';
import { answers } from './answers';
import { EntryCard } from './EntryCard';

const KEYS = LESSONS.map((lesson) => predictionsIn(notebookOf(lesson).cells).map(({ key }) => key));

export function LessonList(): ReactNode {
  const marks = answers.useMarks();
  const standings = KEYS.map((keys) => {
    const made = keys.filter((key) => marks.has(key)).length;
    const isDone = made === keys.length;
    return { isDone, labels: made > 0 && !isDone ? [`${made} of ${keys.length} predictions made`] : [] };
  });
  const finished = standings.filter(({ isDone }) => isDone).length;
  return (
    <>
      <div className="learn-lead">
        <p>About five minutes each. You predict what the code will do, and then you see it.</p>
        {finished > 0 && (
          <b>
            {finished} of {LESSONS.length} finished
          </b>
        )}
      </div>
      <ol className="entry-cards">
        {LESSONS.map((lesson, place) => (
          <EntryCard key={lesson.id} entry={lesson} number={place + 1} {...standings[place]} />
        ))}
      </ol>
    </>
  );
}
