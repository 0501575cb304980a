// Runs a template as Python's Jinja does. The interpreter of transformers.js prints numbers, booleans and mappings
// otherwise, cannot say where a piece of its output came from, and cannot be stopped.
import { LIMITS } from '../../case/limits';
import { framing, piece } from '../text';
import { filtered } from './filters';
import { attributeOf, itemOf, sliceOf } from './members';
import { OPERATORS } from './operators';
import { printed } from './printing';
import { isMarkup, isStr, isUnattributed, joined, plain, Traced, type Str } from './strings';
import type { Call, Expression, Name, NodeOf, Statement } from './syntax';
import { float, isTrue, itemsIn, keyOf, mistaken, Namespace, ownerOf, pairsIn, tuple } from './values';
import type { Callable, Dict, Key, Owner, Value } from './values';

/** Going over this many characters costs about as much as one step. */
const CHARS_PER_STEP = 16;
const NO_NAMED: Dict = new Map();

type Jump = 'Break' | 'Continue' | undefined;

class Scope {
  constructor(
    private readonly outer?: Scope,
    readonly names = new Map<string, Value>(),
  ) {}

  get(name: string): Value {
    return this.names.has(name) ? this.names.get(name) : this.outer?.get(name);
  }
}

function sizeOf(value: Value): number {
  if (isStr(value)) return plain(value).length / CHARS_PER_STEP;
  return Array.isArray(value) ? value.length : 0;
}

const weights = new WeakMap<object, number>();

/** What it would cost to print a value. A list that holds another twice is cheap to make, and doubles this. */
function weightOf(value: Value): number {
  if (!Array.isArray(value) && !(value instanceof Map)) return 1 + sizeOf(value);
  const known = weights.get(value);
  if (known !== undefined) return known;
  const weight = [...value.values()].reduce<number>((sum, item) => sum + weightOf(item), 1);
  weights.set(value, weight);
  return weight;
}

function bounded<Container extends Value>(value: Container): Container {
  if (weightOf(value) > LIMITS.templateValueWeight) throw new RangeError();
  return value;
}

/** Throws a RangeError when it has taken `steps`, or nests or grows past what the machine allows. */
export function evaluateTemplate(body: Statement[], variables: Map<string, Value>, steps: number): Str {
  return new Evaluator(steps).captured(body, new Scope(undefined, variables));
}

class Evaluator {
  /** Whose loop is running. */
  private owner?: Owner;

  constructor(private stepsLeft: number) {}

  captured(body: Statement[], scope: Scope): Str {
    const output: Str[] = [];
    this.run(body, scope, output);
    return joined(output);
  }

  private spend(steps: number): void {
    if ((this.stepsLeft -= steps) < 0) throw new RangeError();
  }

  /** The template's own text belongs with the message or the tool that it is printed for. */
  private attributed<Given extends Value>(text: Given): Given | Traced {
    const { owner } = this;
    if (!owner || !isStr(text) || !isUnattributed(text)) return text;
    const own = plain(text);
    const part = owner.takesFraming && own.trim() ? piece(own, owner) : framing(own, owner.block);
    return new Traced(own, part, isMarkup(text));
  }

  private run(body: Statement[], scope: Scope, output: Str[]): Jump {
    for (const statement of body) {
      const jump = this.execute(statement, scope, output);
      if (jump) return jump;
    }
  }

  private execute(node: Statement, scope: Scope, output: Str[]): Jump {
    this.spend(1);
    switch (node.type) {
      case 'Comment':
        return;
      case 'Break':
      case 'Continue':
        return node.type;
      case 'If':
        return this.run(isTrue(this.value(node.test, scope)) ? node.body : node.alternate, scope, output);
      case 'For':
        return this.loop(node, scope, output);
      case 'Set': {
        const value = node.value ? this.value(node.value, scope) : this.captured(node.body, new Scope(scope));
        return void this.assign(node.assignee, value, scope);
      }
      case 'Macro':
        return void scope.names.set(node.name.value, this.macro(node.args, node.body, scope));
      case 'CallStatement': {
        const caller = this.macro(node.callerArgs ?? [], node.body, scope);
        return void this.print(this.call(node.call, scope, caller), output);
      }
      case 'FilterStatement':
        return void this.print(this.filter(node.filter, this.captured(node.body, new Scope(scope)), scope), output);
      default:
        return void this.print(this.value(node, scope), output);
    }
  }

  private print(value: Value, output: Str[]): void {
    const text = printed(value);
    this.spend(sizeOf(text));
    output.push(this.attributed(text));
  }

  private assign(target: Expression, value: Value, scope: Scope): void {
    if (target.type === 'Identifier') return void scope.names.set(target.value, value);
    if (target.type === 'TupleLiteral') {
      const items = itemsIn(value);
      if (items.length !== target.value.length) throw new Error(`cannot unpack ${items.length} values`);
      return target.value.forEach((each, index) => this.assign(each, items[index], scope));
    }
    const holder = target.type === 'MemberExpression' && this.value(target.object, scope);
    if (!holder || !(holder instanceof Namespace)) return mistaken('a namespace', holder);
    holder.fields.set((target.property as Name).value, value);
  }

  private loop({ loopvar, iterable, body, defaultBlock }: NodeOf<'For'>, scope: Scope, output: Str[]): Jump {
    const scopeWith = (item: Value): Scope => {
      const inner = new Scope(scope);
      this.assign(loopvar, item, inner);
      return inner;
    };
    const isFiltered = iterable.type === 'SelectExpression';
    const all = itemsIn(this.value(isFiltered ? iterable.lhs : iterable, scope));
    const items = isFiltered ? all.filter((item) => isTrue(this.value(iterable.test, scopeWith(item)))) : all;
    if (items.length === 0) return this.run(defaultBlock, new Scope(scope), output);

    const { length } = items;
    const outer = this.owner;
    const fields: Dict = new Map([['length', length]]);
    const loop = new Namespace(fields);
    this.spend(sizeOf(items));
    for (let index = 0; index < length; index++) {
      fields.set('index0', index).set('index', index + 1);
      fields.set('revindex', length - index).set('revindex0', length - index - 1);
      fields.set('first', index === 0).set('last', index === length - 1);
      fields.set('previtem', items[index - 1]).set('nextitem', items[index + 1]);
      fields.set('cycle', (choices) => choices[index % choices.length]);
      const inner = scopeWith(items[index]);
      inner.names.set('loop', loop);
      this.owner = ownerOf(items[index]) ?? ownerOf(all) ?? outer;
      if (this.run(body, inner, output) === 'Break') break;
    }
    this.owner = outer;
  }

  private macro(parameters: Expression[], body: Statement[], scope: Scope): Callable {
    return (args, named) => {
      const inner = new Scope(scope);
      inner.names.set('varargs', args.slice(parameters.length)).set('kwargs', named).set('caller', named.get('caller'));
      parameters.forEach((parameter, index) => {
        const hasDefault = parameter.type === 'KeywordArgumentExpression';
        const name = (hasDefault ? parameter.key : (parameter as Name)).value;
        const isGiven = index < args.length || named.has(name);
        const given = index < args.length ? args[index] : named.get(name);
        inner.names.set(name, !isGiven && hasDefault ? this.value(parameter.value, inner) : given);
      });
      return this.captured(body, inner);
    };
  }

  private value(node: Expression, scope: Scope): Value {
    this.spend(1);
    switch (node.type) {
      case 'StringLiteral':
      case 'IntegerLiteral':
        return node.value;
      case 'FloatLiteral':
        return float(node.value);
      case 'Identifier':
        return scope.get(node.value);
      case 'ArrayLiteral':
        return bounded(node.value.map((item) => this.value(item, scope)));
      case 'TupleLiteral':
        return bounded(tuple(node.value.map((item) => this.value(item, scope))));
      case 'ObjectLiteral':
        return bounded(
          new Map<Key, Value>(
            [...node.value].map(([key, item]) => [keyOf(this.value(key, scope)), this.value(item, scope)]),
          ),
        );
      case 'MemberExpression':
        return this.member(node, scope);
      case 'CallExpression':
        return this.call(node, scope);
      case 'FilterExpression':
        return this.filter(node.filter, this.value(node.operand, scope), scope);
      case 'BinaryExpression':
        return this.binary(node, scope);
      case 'UnaryExpression': {
        const operand = this.value(node.argument, scope);
        return node.operator.value === 'not' ? !isTrue(operand) : OPERATORS[node.operator.value]!(0, operand);
      }
      case 'Ternary':
        return this.value(isTrue(this.value(node.condition, scope)) ? node.trueExpr : node.falseExpr, scope);
      case 'SelectExpression':
        return isTrue(this.value(node.test, scope)) ? this.value(node.lhs, scope) : undefined;
      default:
        throw new Error(`${node.type} cannot stand here`);
    }
  }

  private member({ object, property, computed }: NodeOf<'MemberExpression'>, scope: Scope): Value {
    const self = this.value(object, scope);
    if (self === undefined && object.type === 'Identifier') throw new Error(`“${object.value}” is undefined`);
    if (isStr(self)) this.spend(sizeOf(self));
    if (!computed && property.type === 'Identifier') return attributeOf(self, property.value);
    if (property.type !== 'SliceExpression') return itemOf(self, this.value(property, scope));
    const [start, stop, step] = [property.start, property.stop, property.step].map((at) => at && this.value(at, scope));
    this.spend(sizeOf(self));
    return sliceOf(self, start, stop, step);
  }

  private binary({ operator: { value: sign }, left, right }: NodeOf<'BinaryExpression'>, scope: Scope): Value {
    const a = this.value(left, scope);
    if (sign === 'and' || sign === 'or') return isTrue(a) === (sign === 'or') ? a : this.value(right, scope);
    const b = this.value(right, scope);
    if ((sign === '+' || sign === '~') && !Array.isArray(a)) {
      // Joining copies nothing, so a prompt may be built up in one variable. Doubling still runs out of steps.
      this.spend(Math.min(sizeOf(a), sizeOf(b)));
      return OPERATORS[sign]!(this.attributed(a), this.attributed(b));
    }
    const result = OPERATORS[sign]!(a, b);
    this.spend(sizeOf(b) + sizeOf(result));
    return bounded(result);
  }

  private argumentsOf({ args: written }: Call, scope: Scope): [Value[], Dict] {
    const [args, named]: [Value[], Dict] = [[], new Map()];
    for (const node of written) {
      if (node.type === 'KeywordArgumentExpression') named.set(node.key.value, this.value(node.value, scope));
      else if (node.type === 'SpreadExpression') args.push(...itemsIn(this.value(node.argument, scope)));
      else if (node.type !== 'KeywordSpreadExpression') args.push(this.value(node, scope));
      else for (const [key, item] of pairsIn(this.value(node.argument, scope))) named.set(keyOf(key), item);
    }
    return [args, named];
  }

  private call(node: Call, scope: Scope, caller?: Callable): Value {
    const callee = this.value(node.callee, scope);
    const name = (node.callee.type === 'MemberExpression' ? node.callee.property : node.callee) as Name;
    if (typeof callee !== 'function') throw new Error(`“${name.value}” cannot be called`);
    const [args, named] = this.argumentsOf(node, scope);
    const result = callee(args, caller ? named.set('caller', caller) : named);
    this.spend(sizeOf(result));
    return name.value === 'dict' ? bounded(result) : result;
  }

  private filter(node: Name | Call, operand: Value, scope: Scope): Value {
    const name = (node.type === 'Identifier' ? node : (node.callee as Name)).value;
    const [args, named] = node.type === 'Identifier' ? [[], NO_NAMED] : this.argumentsOf(node, scope);
    const result = filtered(name, operand, args, named);
    const isInstant = name.startsWith('is ') || (name === 'length' && Array.isArray(operand));
    if (!isInstant) this.spend(sizeOf(operand) + sizeOf(result));
    return result;
  }
}
