import type { Core } from "cytoscape";
import { render, type VNode } from "preact";
import { nameOf } from "../../domain/paths";
import { messageForPerson } from "../../domain/refusal";
import type { CanvasContext } from "./canvas-context";
import { Card, Frame } from "./card";
import { drawLines, drawVisibleLines } from "./draw-lines";
import { expandRect, type Rect } from "./geometry";

/** The size limits of an HTML canvas on the smallest devices that Obsidian runs on. */
const MOST = { side: 16_000, pixels: 16_000_000 };
const SCALE = { wanted: 2, least: 1 };

/** Saves every unfolded card as a PNG, including those off the screen. */
export async function exportPicture(canvas: CanvasContext): Promise<void> {
  const { host, plan, scene, tree } = canvas;
  const area = expandRect(scene.bounds, 32);
  const { width, height } = area;
  const scale = Math.min(SCALE.wanted, MOST.side / Math.max(width, height), Math.sqrt(MOST.pixels / (width * height)));
  if (scale < SCALE.least) {
    return host.notify("This is too large for a readable picture. Fold, filter or focus on a part of it first.");
  }
  const name = nameOf((tree.focus ?? plan.project).path);
  try {
    await host.saveFile(`${name}.png`, await paint(canvas, area, scale));
  } catch (error) {
    host.notify(`The picture could not be saved: ${messageForPerson(error)}`);
  }
}

async function paint(canvas: CanvasContext, area: Rect, scale: number): Promise<Blob> {
  const { plan, scene, viewport, readiness } = canvas;
  const element = viewport.area.current as HTMLElement;
  const style = (element.ownerDocument.defaultView as Window).getComputedStyle(element);
  const frames = scene.boxes.filter((box) => box.frame).map((box) => <Frame box={box} />);
  const cards = scene.boxes.map((box) => <Card plan={plan} box={box} detail="all" readiness={readiness?.(box)} />);
  const layers = await Promise.all([
    htmlLayer(element, style, area, frames),
    lineLayer(canvas, scale),
    htmlLayer(element, style, area, cards),
  ]);

  const picture = element.ownerDocument.createElement("canvas");
  Object.assign(picture, { width: area.width * scale, height: area.height * scale });
  const context = picture.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = style.getPropertyValue("--background-primary");
  context.fillRect(0, 0, picture.width, picture.height);
  context.scale(scale, scale);
  for (const layer of layers) {
    if (layer) context.drawImage(layer.image, layer.x - area.x, layer.y - area.y, layer.width, layer.height);
  }
  return new Promise((resolve, reject) =>
    picture.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("it is too large for this device.")))),
  );
}

type Layer = Rect & { readonly image: HTMLImageElement };

async function layerFrom(element: HTMLElement, src: string, place: Rect): Promise<Layer> {
  const image = Object.assign(element.ownerDocument.createElement("img"), { src });
  await image.decode();
  return { ...place, image };
}

function lineLayer(canvas: CanvasContext, scale: number): Promise<Layer> | undefined {
  const { scene, viewport } = canvas;
  if (scene.lines.length === 0) return undefined;
  const graph = viewport.graph as Core;
  drawLines(graph, scene.lines);
  const { x1, y1, w, h } = graph.elements().boundingBox();
  const src = graph.png({ full: true, scale });
  drawVisibleLines(canvas);
  return layerFrom(viewport.area.current as HTMLElement, src, { x: x1, y: y1, width: w, height: h });
}

/** Turns HTML into an image by wrapping it in an SVG, which needs its own copy of the styles and theme variables. */
function htmlLayer(element: HTMLElement, style: CSSStyleDeclaration, area: Rect, content: VNode[]): Promise<Layer> {
  const doc = element.ownerDocument;
  const rules = [...doc.styleSheets]
    .filter(({ href }) => !href || href.startsWith(doc.location.origin))
    .flatMap((sheet) => [...sheet.cssRules].map(({ cssText }) => cssText))
    .filter((rule) => /\.va-(view|icon|box|frame|layer)\b/.test(rule))
    .join("\n");
  const variables = [...new Set(rules.match(/--[\w-]+/g))].map((name) => [name, style.getPropertyValue(name)]);
  const holder = doc.createElement("div");
  render(
    <svg width={area.width} height={area.height}>
      <foreignObject width="100%" height="100%">
        <div class="va-view va-picture" style={Object.fromEntries(variables) as Record<string, string>}>
          <style>{rules}</style>
          <div class="va-layer" style={{ left: `${-area.x}px`, top: `${-area.y}px` }}>
            {content}
          </div>
        </div>
      </foreignObject>
    </svg>,
    holder,
  );
  const svg = new XMLSerializer().serializeToString(holder.firstChild as Node);
  // XML forbids control characters and lone surrogates, which a title might contain.
  const legal = svg.replace(/[^\P{Cc}\n\t]|\p{Cs}/gu, " ");
  return layerFrom(element, `data:image/svg+xml,${encodeURIComponent(legal)}`, area);
}
