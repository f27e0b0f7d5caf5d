import { options } from "./remote";

type Compiled = (...values: unknown[]) => unknown;

/** Like `new Function`, but through a script element, whose compiled code V8 keeps for the next page. */
export function compile(parameters: string[], body: string): Compiled {
  if (options.has("eval")) return new Function(...parameters, body) as Compiled;
  const script: HTMLScriptElement & { compiled?: Compiled } = document.createElement("script");
  script.text = `document.currentScript.compiled = function (${parameters.join()}) {${body}\n};`;
  // V8 only reuses the code for the same base address, and each test has a port of its own.
  const base = Object.assign(document.createElement("base"), { href: "http://127.0.0.1/" });
  document.head.append(base, script);
  for (const element of [base, script]) element.remove();
  if (!script.compiled) throw new Error("The script has a syntax error");
  return script.compiled;
}
