// Words that say how a thing is asked, not what is asked for.

export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about an and any are as ask asked asks at be been but by can could did do does for from had has have he her his how
  i if in into is it its me my of on or our please she should so than that the their them then there these they this to
  us want was we were what when where which who whom why will with would you your
  그 그거 그건 그것 그리고 나 내 내가 너 네 누구 누구인가 무슨 무엇 무엇인가 뭐 뭐야 뭔가 및 몇 수 어느 어디 어떤 어떻게 언제
  얼마 왜 이 이거 이건 이것 저 제 제가 좀 하나 하는 한 할 해 해줘 있 있는 있어 있나 알려 알려줘 주세요 싶 싶어 물어보면
  물으면 묻는 묻 때 경우 것 법 방법 요청하면`.split(/\s+/),
);

/** Particles and endings, longest first. One is taken off the end of a Korean word. */
export const KOREAN_ENDING = new RegExp(
  `(?<=.)(?:${`해주세요 했습니다 하는지 인가요 하나요 되나요 합니다 입니다 됩니다 습니다 하려면 에서는 으로는 에서의 이라는
  해줘 하는 하고 하면 하기 한다 했다 해요 되는 된다 인가 나요 어요 에서 으로 에게 부터 까지 이란 에는 라는 이다
  은 는 이 가 을 를 의 에 로 와 과 도 만 한 할 된 요`
    .split(/\s+/)
    .join('|')})$`,
);
