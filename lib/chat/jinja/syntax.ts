// A template's syntax tree, from the parser that transformers.js uses.
import { parse, tokenize } from '@huggingface/jinja';

export interface Name {
  type: 'Identifier';
  value: string;
}

export interface Call {
  type: 'CallExpression';
  callee: Expression;
  args: Expression[];
}

export type Expression =
  | Name
  | Call
  | { type: 'StringLiteral'; value: string }
  | { type: 'IntegerLiteral' | 'FloatLiteral'; value: number }
  | { type: 'ArrayLiteral' | 'TupleLiteral'; value: Expression[] }
  | { type: 'ObjectLiteral'; value: Map<Expression, Expression> }
  | { type: 'MemberExpression'; object: Expression; property: Expression; computed: boolean }
  | { type: 'SliceExpression'; start?: Expression; stop?: Expression; step?: Expression }
  | { type: 'BinaryExpression'; operator: { value: string }; left: Expression; right: Expression }
  | { type: 'UnaryExpression'; operator: { value: string }; argument: Expression }
  | { type: 'FilterExpression'; operand: Expression; filter: Name | Call }
  | { type: 'SelectExpression'; lhs: Expression; test: Expression }
  | { type: 'Ternary'; condition: Expression; trueExpr: Expression; falseExpr: Expression }
  | { type: 'KeywordArgumentExpression'; key: Name; value: Expression }
  | { type: 'SpreadExpression' | 'KeywordSpreadExpression'; argument: Expression };

export type Statement =
  | Expression
  | { type: 'If'; test: Expression; body: Statement[]; alternate: Statement[] }
  | { type: 'For'; loopvar: Expression; iterable: Expression; body: Statement[]; defaultBlock: Statement[] }
  | { type: 'Set'; assignee: Expression; value: Expression | null; body: Statement[] }
  | { type: 'Macro'; name: Name; args: Expression[]; body: Statement[] }
  | { type: 'CallStatement'; call: Call; callerArgs: Expression[] | null; body: Statement[] }
  | { type: 'FilterStatement'; filter: Name | Call; body: Statement[] }
  | { type: 'Break' }
  | { type: 'Continue' }
  | { type: 'Comment' };

export type NodeOf<Type extends Statement['type']> = Extract<Statement, { type: Type }>;

type Token = ReturnType<typeof tokenize>[number];

const token = (type: Token['type'], value: string): Token => ({ type, value });
const isWord = (found: Token | undefined, ...words: string[]): boolean =>
  found?.type === 'Identifier' && words.includes(found.value);

/**
 * The parser takes no argument after a test, as in `x is sameas false`. Jinja binds tests as it does filters, so each
 * becomes a filter named `is NAME` or `is not NAME`.
 */
function withTestsAsFilters(tokens: Token[]): Token[] {
  const rewritten: Token[] = [];
  for (let index = 0; index < tokens.length; index++) {
    if (!isWord(tokens[index], 'is') || tokens[index - 1]?.type === 'Dot') {
      rewritten.push(tokens[index]!);
      continue;
    }
    const prefix = isWord(tokens[index + 1], 'not') ? (index++, 'is not') : 'is';
    if (isWord(tokens[index + 1], 'in')) {
      // The operator means the same, and takes any expression.
      if (prefix === 'is not') rewritten.push(tokens[index]!);
      continue;
    }
    rewritten.push(token('Pipe', '|'), token('Identifier', `${prefix} ${tokens[++index]?.value}`));
    const next = tokens[index + 1];
    const isArgument =
      /^(Identifier|\w+Literal)$/.test(next?.type ?? '') && !isWord(next, 'and', 'or', 'else', 'if', 'is', 'in', 'not');
    if (isArgument) rewritten.push(token('OpenParen', '('), tokens[++index]!, token('CloseParen', ')'));
  }
  return rewritten;
}

export function parseTemplate(source: string): Statement[] {
  // Python reads every kind of line end as a line feed.
  const tokens = tokenize(source.replace(/\r\n?/g, '\n'), { lstrip_blocks: true, trim_blocks: true });
  try {
    return parse(withTestsAsFilters(tokens)).body as Statement[];
  } catch (error) {
    // The parser reads past its last token when a block is left open.
    throw error instanceof TypeError ? new SyntaxError('Unexpected end of template') : error;
  }
}

/** Every node of one type, at any depth. */
export function nodesOf<Type extends Statement['type']>(type: Type, within: unknown): NodeOf<Type>[] {
  if (typeof within !== 'object' || within === null) return [];
  const children = within instanceof Map ? [...within] : Object.values(within);
  const inner = children.flatMap((child) => nodesOf(type, child));
  return 'type' in within && within.type === type ? [within as NodeOf<Type>, ...inner] : inner;
}
