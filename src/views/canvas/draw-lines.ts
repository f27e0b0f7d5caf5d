import type { Core, ElementDefinition } from "cytoscape";
import type { Point } from "../input/drag-preview";
import type { CanvasContext } from "./canvas-context";
import { distance } from "./geometry";
import { linesIn, type Line } from "./scene";

const idOf = ({ x, y }: Point): string => `${x},${y}`;

/** Draws the lines in the visible area, and highlights the active card's arrows. */
export function drawVisibleLines({ scene, viewport: { graph, drawn }, active }: CanvasContext): void {
  const isHighlighted = ({ style, from, to }: Line): boolean =>
    style !== "branch" && (from === active || to === active);
  if (graph && drawn) drawLines(graph, linesIn(scene, drawn), isHighlighted);
}

/** Replaces the graph's lines. A line's id encodes its whole route, so a line that has not moved is not redrawn. */
export function drawLines(
  graph: Core,
  lines: readonly Line[],
  isHighlighted: (line: Line) => boolean = () => false,
): void {
  const ends = new Map<string, ElementDefinition>();
  const edges = new Map<string, Line>();
  for (const line of lines) {
    for (const end of endsOf(line)) ends.set(idOf(end), { data: { id: idOf(end) }, position: { ...end } });
    edges.set([line.style, isHighlighted(line), ...line.points.map(idOf)].join(" "), line);
  }
  graph.batch(() => {
    graph.remove(graph.elements().filter((element) => !ends.has(element.id()) && !edges.has(element.id())));
    const missing = <T>(wanted: Map<string, T>): [string, T][] =>
      [...wanted].filter(([id]) => !graph.hasElementWithId(id));
    graph.add([
      ...missing(ends).map(([, end]) => end),
      ...missing(edges).map(([id, line]) => ({
        data: { id, ...routeOf(line) },
        classes: `${line.style}${isHighlighted(line) ? " highlighted" : ""}`,
      })),
    ]);
    for (const [id, line] of edges) Object.assign(graph.getElementById(id).scratch() as object, { line });
  });
}

function endsOf({ points }: Line): [Point, Point] {
  return [points[0], points.at(-1)] as [Point, Point];
}

/** Cytoscape wants each corner relative to the straight line between the ends: a fraction along it, and an offset. */
function routeOf(line: Line): object {
  const [start, end] = endsOf(line);
  const length = distance(start, end);
  const [alongX, alongY] = [(end.x - start.x) / length, (end.y - start.y) / length];
  const corners = cornersOf(line.points).map(({ x, y }) => ({ x: x - start.x, y: y - start.y }));
  return {
    source: idOf(start),
    target: idOf(end),
    ...(corners.length > 0 && {
      weights: corners.map(({ x, y }) => (x * alongX + y * alongY) / length),
      distances: corners.map(({ x, y }) => y * alongX - x * alongY),
    }),
  };
}

/** The points where a line really turns. Cytoscape can't round a corner that is straight. */
function cornersOf(points: readonly Point[]): Point[] {
  const distinct = points.filter((point, at) => at === 0 || distance(point, points[at - 1] ?? point) > 0.5);
  return distinct.filter((point, at) => {
    const [before, after] = [distinct[at - 1], distinct[at + 1]];
    if (!before || !after) return false;
    return Math.abs((point.x - before.x) * (after.y - point.y) - (point.y - before.y) * (after.x - point.x)) > 0.01;
  });
}
