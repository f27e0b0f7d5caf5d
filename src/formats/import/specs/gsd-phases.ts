import { normalId } from "./ids";
import type { Work } from "./work";

export const PHASE_NUMBER = String.raw`\d+[a-z]?(?:\.\d+)*`;

const wordsOf = (name: string): string[] => name.toLowerCase().match(/\p{L}{3,}/gu) ?? [];

/** A roadmap's phases. A milestone may number them from 1 again, and then a bare number means the one added first. */
export class Phases {
  readonly all: Work[] = [];

  constructor(
    private readonly sourceKey: string,
    private readonly hasMilestones: boolean,
  ) {}

  /** The phase of this number. Where numbers may repeat, it must also share a word with the name. */
  find(number: string, name = ""): Work | undefined {
    const [id, words] = [normalId(number), wordsOf(name)];
    const isNamed = ({ title }: Work): boolean =>
      wordsOf(title)
        .slice(1)
        .some((word) => words.some((other) => other.startsWith(word) || word.startsWith(other)));
    return this.all.find((phase) => phase.id === id && (!this.hasMilestones || words.length === 0 || isNamed(phase)));
  }

  add(number: string, title: string): Work {
    const id = normalId(number);
    const repeats = this.all.filter((phase) => phase.id === id).length;
    const key = `${this.sourceKey}/phase-${id}${repeats > 0 ? `~${repeats}` : ""}`;
    // GSD parks ideas as phases 999.1, 999.2 and so on.
    const phase: Work = { key, id, title, body: "", status: id.startsWith("999") ? "draft" : undefined, children: [] };
    this.all.push(phase);
    return phase;
  }
}
