import { createContext, use, type ReactNode } from 'react';
import ReactMarkdown, { type Components, type Options } from 'react-markdown';
import remarkCjkFriendly from 'remark-cjk-friendly';
import remarkGfm from 'remark-gfm';
import type { Citation } from '@/lib/case/plan';
import { CitationLink, marksOf } from './citations';

// Korean writes ranges as 3~5, which must not be struck through, and puts particles right after **bold (text)**.
const PLUGINS: Options['remarkPlugins'] = [[remarkGfm, { singleTilde: false }], remarkCjkFriendly];

const Marks = createContext<Citation[]>([]);
const CITATION_LINK = '#citation-';

const Link: Components['a'] = ({ href, children }) => {
  const citation = use(Marks)[href?.startsWith(CITATION_LINK) ? Number(href.slice(CITATION_LINK.length)) : -1];
  if (citation) return <CitationLink citation={citation}>{children}</CitationLink>;
  return href ? (
    <a href={href} target="_blank" rel="noreferrer noopener">
      {children}
    </a>
  ) : (
    children
  );
};

const COMPONENTS: Components = {
  a: Link,
  // Loading an image would tell its host what the model wrote into the address.
  img: ({ alt, src }) => <code>{`![${alt ?? ''}](${String(src ?? '')})`}</code>,
};

function withLinks(text: string, marks: Citation[]): string {
  const linked = marks.map(({ start, end }, index) => {
    const name = text.slice(start, end).replace(/[!-/:-@[-`{-~]/g, '\\$&');
    return `${text.slice(marks[index - 1]?.end ?? 0, start)}[${name}](${CITATION_LINK}${index})`;
  });
  return linked.join('') + text.slice(marks.at(-1)?.end ?? 0);
}

/** A model's answer. HTML in it stays text, and nothing in it is fetched. */
export default function Markdown({ text, citations }: { text: string; citations: Citation[] }): ReactNode {
  const marks = marksOf(citations);
  return (
    <div className="markdown">
      <Marks value={marks}>
        <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
          {withLinks(text, marks)}
        </ReactMarkdown>
      </Marks>
    </div>
  );
}
