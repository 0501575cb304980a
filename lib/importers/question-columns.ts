// What people call the columns of a list of questions.

const NAMES = {
  id: 'id no number name title case caseid 번호 순번 이름 제목',
  question: 'question questions q query userquestion userinput usermessage input prompt 질문 질의 문의 문항 입력',
  task: 'task category type tasktype 과제 작업 유형 분류 작업유형',
  evidence: 'evidence context contexts document documents passage passages retrievedcontexts 근거 자료 문맥 문서',
  base: 'base basecase 기본케이스 기준케이스',
  facts:
    'contains contain mustcontain shouldcontain expectcontains includes mustinclude facts fact keywords 포함 포함문구 필수문구 키워드',
  answer: 'expected expectedanswer expectedoutput answer groundtruth 정답 기대답변 기대값',
  not_contains:
    'notcontains notcontain doesnotcontain doesntcontain mustnotcontain shouldnotcontain mustnotinclude excludes forbidden 미포함 불포함 금지 금지어',
  pattern: 'pattern regex regexp matches 패턴 정규식',
  cites: 'cites cite citation citations citesblock citesablock mustcite 인용',
  valid_json: 'validjson json isjson',
  calls_tool: 'callstool callsatool calls tool toolcall 도구 도구호출',
  refuses: 'refuses refuse refusal shouldrefuse mustrefuse 거절 거부',
} as const;

export type Column = keyof typeof NAMES;

const COLUMNS = new Map(
  Object.entries(NAMES).flatMap(([column, names]) => names.split(' ').map((name) => [name, column as Column])),
);

const MAX_HEADING_CHARS = 500;

/** `Must contain (2)` and `must_contain` are one column. */
export function columnOf(heading: string): Column | undefined {
  if (heading.length > MAX_HEADING_CHARS) return undefined;
  if (heading.trim() === '#') return 'id';
  if (variableOf(heading)) return undefined;
  const letters = (part: string): string =>
    part
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}]/gu, '');
  return COLUMNS.get(letters(heading.replace(/\(.*\)/, '')));
}

/** A column headed `{team}` gives each row its own value of that variable. */
export const variableOf = (heading: string): string | undefined => /^\{+\s*([^{}\s]+)\s*\}+$/.exec(heading.trim())?.[1];

/** How many columns are ours, if one of them holds the question. */
export function headerScore(headings: string[]): number {
  const columns = new Set(headings.flatMap((heading) => columnOf(heading) ?? []));
  return columns.has('question') ? columns.size : 0;
}
