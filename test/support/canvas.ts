const box = (x: number, y: number, width = 200, height = 60) => ({ x, y, width, height });

export const card = (id: string, text: string, x = 0, y = 0) => ({ id, type: "text", text, ...box(x, y) });
export const fileCard = (id: string, file: string, x = 0, y = 0) => ({ id, type: "file", file, ...box(x, y) });
export const group = (id: string, label: string | undefined, x: number, y: number, size: number) => ({
  ...{ id, type: "group", label },
  ...box(x, y, size, size),
});
export const arrow = (fromNode: string, toNode: string, ends = {}) => ({
  id: fromNode + toNode,
  fromNode,
  toNode,
  ...ends,
});

export const canvas = (nodes: object[], edges: object[] = []) => JSON.stringify({ nodes, edges }, null, "\t");
