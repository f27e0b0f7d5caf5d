import { RegExpParser, type AST } from "@eslint-community/regexpp";

/** The most backtracking steps that JavaScript's own engine may need for one text. */
const MAX_BACKTRACKING = 20_000_000;

/**
 * Gives `regExp.test` in polynomial time, or undefined if the expression looks behind or refers back.
 *
 * JavaScript's engine tries every way to share a text among the repeats, which takes exponential time. So it only gets
 * the texts that are too short for that to matter. Longer ones go to a slower search that never repeats a step.
 * RE2 would do the same, but it has no lookahead, which `!(a|b)` in a glob needs.
 */
export function boundedTest(regExp: RegExp): ((text: string) => boolean) | undefined {
  const pattern = new RegExpParser().parsePattern(regExp.source);
  if (!isSupported(pattern)) return undefined;
  const safeLength = longestSafeText(choicesIn(pattern));
  let start: State | undefined;
  return (text) => {
    if (text.length <= safeLength) return regExp.test(text);
    start ??= compileAlternatives(pattern, ACCEPT);
    const input: Input = { text, lookaheads: new Map() };
    const positions = Array.from({ length: text.length + 1 }, (_, at) => at);
    return accepts(start, positions, input);
  };
}

type Syntax = AST.Pattern | AST.Alternative | AST.Element;

function childrenOf(syntax: Syntax): readonly Syntax[] {
  if (syntax.type === "Alternative") return syntax.elements;
  if (syntax.type === "Quantifier") return [syntax.element];
  return "alternatives" in syntax ? syntax.alternatives : [];
}

function isSupported(syntax: Syntax): boolean {
  if (syntax.type === "Backreference" || (syntax.type === "Assertion" && syntax.kind === "lookbehind")) return false;
  // A counted repeat is written out. The only one that globs need is `\.{1,2}`.
  if (syntax.type === "Quantifier" && syntax.raw.slice(syntax.element.raw.length).startsWith("{")) {
    return syntax.element.type === "Character" && syntax.max <= 2;
  }
  return childrenOf(syntax).every(isSupported);
}

/** What a backtracking engine may have to try: each of `branches`, with each way to share the text among `repeats`. */
interface Choices {
  readonly branches: number;
  readonly repeats: number;
}

function choicesIn(syntax: Syntax): Choices {
  const parts = childrenOf(syntax).map(choicesIn);
  if (syntax.type === "Alternative") {
    return parts.reduce((a, b) => ({ branches: a.branches * b.branches, repeats: a.repeats + b.repeats }), NO_CHOICE);
  }
  if (parts.length === 0) return NO_CHOICE;
  const { branches, repeats } = parts.reduce((a, b) => ({
    branches: a.branches + b.branches,
    repeats: Math.max(a.repeats, b.repeats),
  }));
  // The engine never returns into a lookahead, so a short one multiplies nothing.
  if (syntax.type === "Assertion" && repeats === 0 && branches < 20) return NO_CHOICE;
  if (syntax.type !== "Quantifier") return { branches, repeats };
  if (syntax.max !== Infinity) return { branches: branches + syntax.max, repeats };
  return { branches: branches === 1 && repeats === 0 ? 1 : Infinity, repeats: 1 };
}

const NO_CHOICE: Choices = { branches: 1, repeats: 0 };

function longestSafeText({ branches, repeats }: Choices): number {
  if (branches > MAX_BACKTRACKING) return -1;
  if (repeats === 0) return Infinity;
  // There are fewer than (length + repeats) ^ repeats / repeats! ways to share a text.
  let ways = MAX_BACKTRACKING / branches;
  for (let factor = 2; factor <= repeats; factor++) ways *= factor;
  return ways === Infinity ? -1 : ways ** (1 / repeats) - repeats;
}

/** A state of the automaton. `step` gives the position after it, or undefined if it doesn't match there. */
interface State {
  readonly step?: (at: number, input: Input) => number | undefined;
  readonly next: State[];
}

interface Input {
  readonly text: string;
  /** What each lookahead found, by position. */
  readonly lookaheads: Map<State, boolean[]>;
}

const ACCEPT: State = { next: [] };

function compileAlternatives({ alternatives }: { alternatives: AST.Alternative[] }, then: State): State {
  return { next: alternatives.map(({ elements }) => elements.reduceRight((next, each) => compile(each, next), then)) };
}

function compile(element: AST.Element, then: State): State {
  if (element.type === "Group" || element.type === "CapturingGroup") return compileAlternatives(element, then);
  if (element.type === "Quantifier") return compileRepeat(element, then);
  if (element.type === "Assertion" && element.kind === "lookahead") return compileLookahead(element, then);
  // What is left has no choice in it: a character, a class or an anchor.
  const sticky = new RegExp(element.raw, "y");
  const step: State["step"] = (at, { text }) => {
    sticky.lastIndex = at;
    return sticky.test(text) ? sticky.lastIndex : undefined;
  };
  return { step, next: [then] };
}

function compileRepeat({ element, min, max }: AST.Quantifier, then: State): State {
  if (max === Infinity) {
    const loop: State = { next: [then] };
    const body = compile(element, loop);
    loop.next.push(body);
    return min === 0 ? loop : body;
  }
  let state = then;
  for (let count = max; count > 0; count--) {
    state = count > min ? { next: [compile(element, state), then] } : compile(element, state);
  }
  return state;
}

function compileLookahead(lookahead: AST.LookaheadAssertion, then: State): State {
  const start = compileAlternatives(lookahead, ACCEPT);
  const step: State["step"] = (at, input) => {
    const found = input.lookaheads.get(start) ?? [];
    input.lookaheads.set(start, found);
    found[at] ??= accepts(start, [at], input);
    return found[at] === lookahead.negate ? undefined : at;
  };
  return { step, next: [then] };
}

/** Visits each state at each position at most once. */
function accepts(start: State, positions: readonly number[], input: Input): boolean {
  const visited = new Map<State, Set<number>>();
  const stack = positions.map((at) => ({ state: start, at }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { state, at } = top;
    if (state === ACCEPT) return true;
    const seen = visited.get(state) ?? new Set();
    if (seen.has(at)) continue;
    visited.set(state, seen.add(at));
    const after = state.step ? state.step(at, input) : at;
    if (after !== undefined) for (const next of state.next) stack.push({ state: next, at: after });
  }
  return false;
}
