// A case as it crosses to the worker at each keystroke: without the blocks that the worker has from the last time.
import type { Block } from '../case/block';
import { isImported, type Case } from '../case/case';

export interface CaseParcel {
  serial: number;
  /** With no blocks, if it is assembled. */
  rest: Case;
  blockCount: number;
  changed: Map<number, Block>;
}

const blocksOf = (subject: Case): Block[] => (isImported(subject) ? [] : subject.blocks);

export class CaseSender {
  private serial = 0;
  private sent: Block[] = [];

  /** An edit copies the blocks that it changes, and no others. */
  parcel(subject: Case): CaseParcel {
    const blocks = blocksOf(subject);
    const changed = new Map<number, Block>();
    blocks.forEach((block, index) => block !== this.sent[index] && changed.set(index, block));
    this.sent = blocks;
    const rest = isImported(subject) ? subject : { ...subject, blocks: [] };
    return { serial: ++this.serial, rest, blockCount: blocks.length, changed };
  }

  wholeParcel(subject: Case): CaseParcel {
    this.sent = [];
    return this.parcel(subject);
  }
}

export class CaseReceiver {
  private serial = 0;
  private held: Block[] = [];

  /** Undefined when it lacks blocks and the parcel before it did not arrive, as after a restart. */
  open({ serial, rest, blockCount, changed }: CaseParcel): Case | undefined {
    if (changed.size < blockCount && serial !== this.serial + 1) return undefined;
    this.serial = serial;
    this.held = Array.from({ length: blockCount }, (_, index) => changed.get(index) ?? this.held[index]!);
    return isImported(rest) ? rest : { ...rest, blocks: this.held };
  }
}
