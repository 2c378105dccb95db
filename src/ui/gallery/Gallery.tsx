import './gallery.css';
import { Fragment, type ReactNode, useEffect, useMemo } from 'react';
import { create } from 'zustand';
import { COURSE, type Exercise } from '../../learning/course';
import { type Example, GALLERY, GROUPS, nameFound } from '../../learning/gallery';
import { LIBRARIES } from '../../learning/libraries';
import { referenceFragment } from '../../learning/reference';
import { search } from '../../learning/search';
import { EntryCard } from '../learn/EntryCard';
import { foundText, Search, type Terms } from '../search/Search';
import { Preview } from './Preview';
import { requestPreviews } from './previews';

/** One row of cards, so that the examples stay in sight. */
const MOST_EXERCISES = 3;

/** They outlast the window, so that someone who opens one result can come back for the next. */
const useTerms = create<Terms>(() => ({ query: '' }));

function labelsOf(example: Example, query: string): string[] {
  const { libraries, hint } = example;
  const name = nameFound(example, query);
  return [...libraries, ...(hint ? [`hint: ${hint}`] : []), ...(name ? [`uses ${name}`] : [])];
}

function Cards({
  examples,
  query = '',
}: {
  readonly examples: readonly Example[];
  readonly query?: string;
}): ReactNode {
  return (
    <ul className="entry-cards gallery">
      {examples.map((example) => (
        <EntryCard
          key={example.entry.id}
          entry={example.entry}
          picture={<Preview id={example.entry.id} />}
          labels={labelsOf(example, query)}
        />
      ))}
    </ul>
  );
}

function Groups({ examples }: { readonly examples: readonly Example[] }): ReactNode {
  return GROUPS.map((name) => {
    const members = examples.filter(({ group }) => group === name);
    return (
      members.length > 0 && (
        <Fragment key={name}>
          <h3>{name}</h3>
          <Cards examples={members} />
        </Fragment>
      )
    );
  });
}

function Exercises({ exercises }: { readonly exercises: readonly Exercise[] }): ReactNode {
  return (
    <>
      <h3>Lessons and puzzles</h3>
      <ul className="entry-cards">
        {exercises.map(({ entry, place }) => (
          <EntryCard key={place} entry={entry} labels={[place]} />
        ))}
      </ul>
    </>
  );
}

function matching<Item extends Example | Exercise>(items: readonly Item[], { query, library }: Terms): Item[] {
  return search(items, query).filter(({ libraries }) => !library || libraries.includes(library));
}

export function Gallery(): ReactNode {
  const terms = useTerms();
  const found = useMemo(() => matching(GALLERY, terms), [terms]);
  useEffect(() => requestPreviews(found), [found]);
  const query = terms.query.trim();
  const exercises = query === '' ? [] : matching(COURSE, terms).slice(0, MOST_EXERCISES);
  return (
    <Search
      label="Search the examples, lessons and puzzles"
      placeholder="Type a topic, an index, a bug or a function"
      libraries={[...LIBRARIES.values()]}
      terms={terms}
      status={foundText(
        found.length + exercises.length,
        exercises.length > 0 ? ['result', 'results'] : ['example', 'examples'],
        terms,
      )}
      result=".entry-card"
      onChange={useTerms.setState}
    >
      {exercises.length > 0 && <Exercises exercises={exercises} />}
      {exercises.length > 0 && found.length > 0 && <h3>Examples</h3>}
      {query === '' ? <Groups examples={found} /> : <Cards examples={found} query={query} />}
      {found.length === 0 && /^\w[\w.]*$/.test(query) && (
        <a className="button" href={referenceFragment(query)}>
          Look it up in the reference
        </a>
      )}
    </Search>
  );
}
