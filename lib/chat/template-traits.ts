// What a template does about thinking, turns and images, found by rendering small conversations with it.
import { InputError } from '../case/input-error';
import type { Markers, Model, ThinkMarkers } from '../case/models';
import type { ChatTemplate } from './chat-template';
import type { Message } from './conversation';
import { plain } from './jinja/strings';
import { piece } from './text';

export type Traits = Pick<Model, 'template' | 'thinksByDefault' | 'markers' | 'toolCallStyle'> & {
  imagePlaceholder?: string;
};

const SOURCE = { layer: 'history' } as const;
const says = (role: string): Message => ({ role, content: piece('x', SOURCE), source: SOURCE });
const EXCHANGE = ['user', 'assistant', 'user'].map(says);
const WITH_IMAGE: Message = { ...says('user'), parts: [{ kind: 'image', type: 'image_url', url: '', path: [] }, 'x'] };

/** Pairs that do not follow the pattern of a tag and its closing twin, or that some vocabularies lack. */
const KNOWN_PAIRS: ThinkMarkers[] = [
  { open: '<think>', close: '</think>' },
  { open: '<|START_THINKING|>', close: '<|END_THINKING|>' },
  { open: '<|channel>', close: '<channel|>' },
];

/** A vocabulary can have think markers that the model never writes, as Qwen3-Coder's has. The template tells. */
function thinkMarkersIn(source: string, markers: string[]): ThinkMarkers | undefined {
  const twins = markers
    .filter((close) => /^.\/.*(?:think|thought|reason)/i.test(close))
    .map((close) => ({ open: close.replace('/', ''), close }));
  return [...twins, ...KNOWN_PAIRS].find(({ open, close }) => source.includes(open) || source.includes(close));
}

export function traitsOf(template: ChatTemplate, markers: string[], endToken: string | undefined): Traits {
  const rendered = (messages: Message[], thinking?: boolean): string => {
    try {
      return plain(template.render({ messages, thinking, ending: 'reply' }, () => '2000-01-01'));
    } catch (error) {
      // It may still take a real request. If not, the user is told then.
      if (error instanceof InputError) return '';
      throw error;
    }
  };
  const [usual, on, off] = [rendered(EXCHANGE), rendered(EXCHANGE, true), rendered(EXCHANGE, false)];
  const think = thinkMarkersIn(template.source, markers);
  const opensThinking = think !== undefined && usual.trimEnd().endsWith(think.open);
  const turn: Markers['turn'] = markers.filter(
    (marker) => marker === endToken || (usual.includes(marker) && marker !== think?.open && marker !== think?.close),
  );
  const withImage = template.takesParts ? rendered([WITH_IMAGE]) : '';
  const imageMarkers = markers.filter((marker) => /image|img/i.test(marker) && withImage.includes(marker));
  return {
    template: on !== off ? 'hybrid' : opensThinking ? 'thinking' : 'instruct',
    thinksByDefault: on !== off ? usual !== off : opensThinking,
    markers: { think, turn },
    toolCallStyle: !template.source.includes('<tool_call>')
      ? undefined
      : template.source.includes('<function=')
        ? 'xml'
        : template.source.includes('"arguments"')
          ? 'json'
          : undefined,
    imagePlaceholder: imageMarkers.find((marker) => !/start|begin|end/i.test(marker)) ?? imageMarkers[0],
  };
}
