import type { Notice } from '../case/plan';
import type { ChatTemplate } from './chat-template';
import { isMedium } from './content';
import { messagesOf, type ChatFormat, type Conversation } from './conversation';
import { imageTokens, type ImageRule } from './images';
import { partsOf } from './jinja/strings';
import { framing, piece, piecesOf, type Source, type SourcedText } from './text';

export interface Templates {
  usual: ChatTemplate;
  /** Some models have another for requests with tools. */
  withTools?: ChatTemplate;
}

export interface Vision {
  /** What the template prints for an image. */
  placeholder?: string;
  rule?: ImageRule;
}

/** For a template that prints the date, when the case has none. The engine reads no clock. */
const STAND_IN_MOMENT = '2026-01-01T00:00:00';

/** One plan's use of a model's own template. */
export class TemplateFormat implements ChatFormat {
  doubts: Notice[] = [];

  constructor(
    private readonly templates: Templates,
    private readonly vision: Vision | undefined,
    private readonly now: string | undefined,
  ) {}

  get takesMedia(): boolean {
    return this.vision !== undefined;
  }

  mentions(pattern: RegExp): boolean {
    return pattern.test(this.templates.usual.source);
  }

  render(conversation: Conversation): SourcedText {
    const { usual, withTools = usual } = this.templates;
    const moment = /^\d{4}-\d\d-\d\d/.test(this.now ?? '') ? this.now! : STAND_IN_MOMENT;
    this.doubts = [];
    const text = (conversation.tools ? withTools : usual).render(conversation, () => {
      this.doubts = [{ code: 'template_reads_clock', severity: 'note', params: { date: moment.slice(0, 10) } }];
      return moment;
    });
    return this.vision ? this.withImages(partsOf(text), conversation, this.vision) : partsOf(text);
  }

  private withImages(text: SourcedText, { messages }: Conversation, { placeholder, rule }: Vision): SourcedText {
    const media = messagesOf(messages).flatMap(({ parts = [], source }) =>
      parts.filter(isMedium).map((medium) => ({ ...medium, source })),
    );
    if (media.length === 0) return text;
    const images = media.filter(({ kind }) => kind === 'image');
    const params = { count: media.length, unsized: media.length, tokens: 0 };
    const expanded = (written: string, { url, source }: { url: string; source: Source }): SourcedText => {
      const tokens = imageTokens(url, rule);
      if (tokens) Object.assign(params, { unsized: params.unsized - 1, tokens: params.tokens + tokens });
      return { ...piece(written.repeat(tokens ?? 1), source), isMedium: true };
    };
    const pieces = piecesOf(text).map((part) => {
      if (!placeholder || part.layer !== 'template') return part;
      return part.text.split(placeholder).map((between, index) => {
        const image = index > 0 ? images.shift() : undefined;
        return [image ? expanded(placeholder, image) : framing(index > 0 ? placeholder : ''), piece(between, part)];
      });
    });
    const severity = params.unsized > 0 ? 'warning' : 'note';
    this.doubts.push({ code: 'images_estimated', severity, params });
    return pieces;
  }
}
