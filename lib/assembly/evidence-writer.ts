import type { DocumentBlock } from '../case/block';
import type { Policies } from '../case/policies';
import { appended, framing, piece, Rope, type Piece, type SourcedText } from '../chat/text';
import { formatFor, metadataText, type Format } from './evidence-formats';
import type { Neutraliser } from './neutraliser';

/** The evidence that is in so far. */
export interface Evidence {
  count: number;
  /** By the index of their trust section. */
  sections: (Rope | undefined)[];
}

export const NO_EVIDENCE: Evidence = { count: 0, sections: [] };

const KNOWN_TRUST = [
  'official',
  'verified',
  'high',
  '높음',
  '상',
  'medium',
  '보통',
  '중',
  'low',
  '낮음',
  '하',
  'unverified',
];
const JSON_LIST = { opening: framing('[\n'), separator: framing(',\n'), closing: framing('\n]'), empty: framing('[]') };
const BLANK_LINE = framing('\n\n');

const trustOf = ({ trust }: Pick<DocumentBlock, 'trust'>): string | undefined =>
  metadataText(trust)?.normalize('NFC').trim().toLowerCase();

/** The most trusted first: the usual words, then numbers from the highest, then the rest. */
function compareTrust(a: string, b: string): number {
  const place = (trust: string): number =>
    KNOWN_TRUST.includes(trust) ? KNOWN_TRUST.indexOf(trust) : KNOWN_TRUST.length;
  return (
    place(a) - place(b) ||
    Number(isNaN(Number(a))) - Number(isNaN(Number(b))) ||
    Number(b) - Number(a) ||
    (a < b ? -1 : 1)
  );
}

/** Writes documents in the prompt's format, under headings by trust when it asks for them. */
export class EvidenceWriter {
  private readonly format: Format;
  private readonly isJson: boolean;
  private readonly separator: Piece;
  private readonly headings: string[] = [];
  private readonly sectionOfTrust = new Map<string | undefined, number>();

  constructor(policies: Policies, documents: DocumentBlock[], neutraliser: Neutraliser) {
    const { evidence_format, evidence_separator, trust_sections } = policies;
    const ignore = (): void => undefined;
    this.format = formatFor(policies, neutraliser);
    this.isJson = evidence_format === 'json';
    const [separator] = neutraliser.cleanParts(
      [
        { text: evidence_separator, trusted: true },
        { text: '', trusted: false, isUnknown: true },
      ],
      ignore,
    );
    this.separator = this.isJson ? JSON_LIST.separator : framing(separator!);
    if (!trust_sections) return;
    const found = [...new Set(documents.flatMap((block) => trustOf(block) ?? []))].sort(compareTrust);
    const sections: { trust: string; heading?: string }[] =
      trust_sections === true ? found.map((trust) => ({ trust })) : trust_sections;
    for (const section of sections) {
      this.sectionOfTrust.set(trustOf(section), this.headings.length);
      this.headings.push(`${neutraliser.clean(section.heading?.trim() ?? `### Trust: ${section.trust}`, ignore)}\n`);
    }
    this.headings.push('### Other sources\n');
  }

  sectionOf(block: DocumentBlock): number {
    return this.headings.length > 0 ? (this.sectionOfTrust.get(trustOf(block)) ?? this.headings.length - 1) : 0;
  }

  add({ count, sections }: Evidence, block: DocumentBlock, onMarker: (marker: string) => void): Evidence {
    const source = { layer: 'evidence', block: block.id } as const;
    const index = this.sectionOf(block);
    // In JSON a heading would break the list; the documents are only grouped.
    const heading = sections[index] || this.isJson ? undefined : this.headings[index];
    const texts = this.format(block, count + 1, onMarker);
    if (heading) texts.unshift(heading);
    const pieces = texts.map((text) => piece(text, source));
    const next = sections.slice();
    next[index] = appended(sections[index], this.separator, pieces);
    return { count: count + 1, sections: next };
  }

  /** Undefined when there is nothing to write. */
  text({ count, sections }: Evidence): SourcedText | undefined {
    if (count === 0) return this.isJson ? JSON_LIST.empty : undefined;
    const between = this.isJson ? JSON_LIST.separator : BLANK_LINE;
    const all =
      sections.length === 1
        ? sections[0]!
        : sections.flatMap((section) => (section ? [between, section] : [])).slice(1);
    return this.isJson ? [JSON_LIST.opening, all, JSON_LIST.closing] : all;
  }
}
