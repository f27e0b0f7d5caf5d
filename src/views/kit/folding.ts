import { useState } from "preact/hooks";

/**
 * A search shows all that it finds, and the person's own folds are back when it is cleared. `search` stands for what
 * is searched for, and is undefined while nothing is.
 */
export function useFolding<Folding extends object>(
  own: Partial<Folding>,
  setOwn: (patch: Partial<Folding>) => void,
  search: unknown,
): [Partial<Folding>, (patch: Partial<Folding>) => void] {
  const [during, setDuring] = useState<{ search?: unknown; folding: Partial<Folding> }>({ folding: {} });
  if (search === undefined) return [own, setOwn];
  const folding = during.search === search ? during.folding : {};
  return [folding, (patch) => setDuring({ search, folding: { ...folding, ...patch } })];
}
