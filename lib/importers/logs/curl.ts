// curl commands. Only their bodies are read: the address and the headers, with any key in them, are dropped.
import { InputError } from '../../case/input-error';
import type { Call } from './call';
import { requestCall } from './request';
import { commandsIn, type Command } from './shell-words';
import { nodeOf, readJson } from './values';

const DATA_OPTION = /^(?:-d|--data(?:-raw|-binary|-ascii)?=?|--json=?)([^]*)$/;
const CREDENTIAL_OPTION = /^(?:-[Hub]|--(?:header|user|cookie|oauth2-bearer))/;

export function isCurl(text: string): boolean {
  const start = /^[^\S\r\n]*[^#\s]/m.exec(text)?.index ?? text.length;
  return /^\s*(?:[$>%] )?(?:curl(?:\.exe)?\s|(?:printf|echo|cat|export)\s[^]*?[|\r\n][ \t]*curl\s)/.test(
    text.slice(start),
  );
}

function bodyOf({ words, input }: Command, previous: Command | undefined): string {
  const at = words.findIndex((word) => DATA_OPTION.test(word));
  const data = at < 0 ? undefined : DATA_OPTION.exec(words[at]!)![1] || words[at + 1];
  const body = data === '@-' ? (input ?? previous?.input ?? previous?.words.at(-1)) : data;
  if (body === undefined || body.startsWith('@')) throw new InputError('curl_without_body');
  return body;
}

export function readCurl(text: string): Call[] {
  const commands = commandsIn(text);
  return commands.flatMap((command, index): Call[] => {
    if (!command.words.slice(0, 2).some((word) => /^curl(?:\.exe)?$/.test(word))) return [];
    const body = bodyOf(command, commands[index - 1]);
    const call = requestCall(nodeOf(readJson(body)), body);
    if (!call) throw new InputError('wrong_kind', { found: 'object' });
    return [
      {
        ...call,
        source: 'curl',
        dropped: command.words.some((word) => CREDENTIAL_OPTION.test(word)) ? ['headers'] : undefined,
      },
    ];
  });
}
