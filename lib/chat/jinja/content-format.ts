// vLLM gives a template each message's content as a list of parts if the template loops over it, and otherwise as
// one string. It decides by the syntax tree, and so must we.
import { nodesOf, type Expression, type Name, type Statement } from './syntax';

/** What an expression reads, past filters and slices: `a.b` for `a['b'][1:] | list`. */
function pathOf(node: Expression): string | undefined {
  if (node.type === 'Identifier') return node.value;
  if (node.type === 'FilterExpression') return pathOf(node.operand);
  if (node.type !== 'MemberExpression') return undefined;
  const { object, property, computed } = node;
  if (property.type === 'SliceExpression') return pathOf(object);
  const isNamed = property.type === (computed ? 'StringLiteral' : 'Identifier');
  return isNamed ? `${pathOf(object)}.${(property as Name).value}` : undefined;
}

/** `messages`, and every variable that is set from it. */
function namesOfMessages(body: Statement[]): Set<string | undefined> {
  const assignments = nodesOf('Set', body).flatMap(({ assignee, value }) => {
    if (value?.type !== 'CallExpression' || pathOf(value.callee) !== 'namespace')
      return value ? [{ to: pathOf(assignee), from: pathOf(value) }] : [];
    return nodesOf('KeywordArgumentExpression', value.args).map((field) => ({
      to: `${pathOf(assignee)}.${field.key.value}`,
      from: pathOf(field.value),
    }));
  });
  const names = new Set<string | undefined>(['messages']);
  // A Set's loop also visits what is added during it.
  for (const name of names) for (const { to, from } of assignments) if (to && from === name) names.add(to);
  return names;
}

export function loopsOverContent(body: Statement[]): boolean {
  const lists = namesOfMessages(body);
  const loopsIn = (within: unknown): { over: Expression; item: Expression }[] =>
    nodesOf('For', within).map(({ iterable, loopvar }) => ({
      over: iterable.type === 'SelectExpression' ? iterable.lhs : iterable,
      item: loopvar,
    }));
  const loops = loopsIn(body);
  const contents = loops.filter(({ over }) => lists.has(pathOf(over))).map(({ item }) => `${pathOf(item)}.content`);
  const isContent = (node: Expression): boolean => contents.includes(pathOf(node) ?? '');
  const isName = (node: Expression, name?: string): boolean => node.type === 'Identifier' && node.value === name;

  const macros = nodesOf('Macro', body);
  const inMacros = new Set(loopsIn(macros).map(({ over }) => over));
  if (loops.some(({ over }) => isContent(over) || (isName(over, 'content') && !inMacros.has(over)))) return true;
  return macros.some((macro) => {
    const parameters = macro.args.map((each) => pathOf(each.type === 'KeywordArgumentExpression' ? each.key : each));
    const givenContent = nodesOf('CallExpression', body)
      .filter(({ callee }) => isName(callee, macro.name.value))
      .flatMap(({ args }) =>
        args.map((given, index) =>
          given.type === 'KeywordArgumentExpression'
            ? isContent(given.value) && given.key.value
            : isContent(given) && parameters[index],
        ),
      );
    return loopsIn(macro.body).some(({ over }) => givenContent.some((name) => name && isName(over, name)));
  });
}
