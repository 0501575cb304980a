import type { AssembledCase } from '../case/case';
import type { Desk, Outcome } from './desk';
import { draftFile, draftView, sideBySide, type Draft, type DraftView, type SideBySide } from './side-by-side';

export class VersionService {
  constructor(private readonly desk: Desk) {}

  draftView(subject: AssembledCase, draft: Draft): Promise<Outcome<DraftView>> {
    return this.desk.attempt((engine) => draftView(subject, draft, engine));
  }

  draftFile(subject: AssembledCase, draft: Draft, about: Parameters<typeof draftFile>[2]): Promise<Outcome<string>> {
    return this.desk.attempt((engine) => draftFile(subject, draft, about, engine));
  }

  compare(subject: AssembledCase, drafts: Record<'a' | 'b', Draft>): Promise<Outcome<SideBySide>> {
    return this.desk.attempt((engine) => sideBySide(subject, drafts, engine, this.desk.finder));
  }
}
