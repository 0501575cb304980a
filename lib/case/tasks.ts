import { TASKS, type Task } from './codes';

/** What thinking helps with, when the prompt names nothing. */
export const THINKING_TASKS: Task[] = ['coding', 'math', 'analysis', 'decision'];

const NAMES: Record<Task, RegExp> = {
  greeting: /greet|small.?talk|인사|잡담/,
  factual: /fact|사실/,
  summary: /summar|translat|요약|번역/,
  coding: /cod(?:e|ing)|program|코딩|코드|프로그래밍/,
  math: /math|logic|reasoning|수학|논리|추론/,
  analysis: /analy|compar|분석|비교/,
  decision: /decision|결정/,
};

/** The task that a name in English or Korean stands for. */
export function taskNamed(name: string): Task | undefined {
  const plain = name.normalize('NFC').toLowerCase();
  return TASKS.find((task) => NAMES[task].test(plain));
}
