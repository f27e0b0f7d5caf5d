/** The language and the test driver probe any object for these. */
const PROBED = new Set(["then", "toJSON", "__esModule", "nodeType"]);

export function unmodelled(what: string): never {
  throw new Error(`The stand-in for Obsidian does not model ${what}`);
}

/** Throws when asked for anything that it lacks, so that no test passes on an API that isn't modelled. */
export function strict<T extends object>(name: string, known: T): T {
  return new Proxy(known, {
    get: (target, key, receiver) =>
      typeof key === "symbol" || key in target || PROBED.has(key)
        ? Reflect.get(target, key, receiver)
        : unmodelled(`${name || receiver.constructor.name}.${key}`),
  });
}

/** The same, for instances of the classes that extend it. */
export class Strict {}
Object.setPrototypeOf(Strict.prototype, strict("", {}));

/** A stand-in has only the modelled part of the type that it stands for. */
export function asReal<T>(standIn: Partial<T>): T {
  return standIn as T;
}
