import type { ReactNode } from "react";
import { addressOf } from "@/lib/base/addresses";
import type { GraphView } from "@/lib/wiki/graph/choose-view";
import { CELL, layOutGraph } from "@/lib/wiki/graph/lay-out-graph";
import { withoutBackticks } from "@/lib/wiki/read/page";
import { Link } from "../ui/link";

/** Lines are drawn in SVG, and nodes are ordinary links laid over them. */
export function Graph({ spaceId, view }: { spaceId: string; view: GraphView }): ReactNode {
  const { width, height, places } = layOutGraph(view);
  const at = (id: string): { x: number; y: number } => places.get(id) ?? { x: 0, y: 0 };
  const isSparse = view.centreId !== null || view.edges.length <= 20;
  return (
    <div className="overflow-x-auto rounded-xl border border-rule py-5">
      <div className="relative mx-auto" style={{ width, height }}>
        <svg aria-hidden="true" width={width} height={height} className="absolute">
          {view.edges.map(({ fromId, toId, label }) => {
            const [from, to] = [at(fromId), at(toId)];
            return (
              <g key={fromId + toId}>
                <line
                  x1={from.x}
                  y1={from.y}
                  x2={to.x}
                  y2={to.y}
                  className={label ? "stroke-accent/70" : "stroke-muted/30"}
                />
                {label && isSparse && (
                  <text
                    x={(from.x + to.x) / 2}
                    y={(from.y + to.y) / 2}
                    textAnchor="middle"
                    strokeWidth={5}
                    paintOrder="stroke"
                    className="fill-accent stroke-paper text-[11px]"
                  >
                    {label}
                  </text>
                )}
              </g>
            );
          })}
        </svg>
        <ul aria-label="Graph">
          {view.nodes.map(({ id, slug, title, type, degree }) => {
            const size = Math.min(18, 7 + 1.4 * Math.sqrt(degree));
            const isCentre = id === view.centreId;
            return (
              <li
                key={id}
                className="absolute"
                style={{ left: at(id).x - CELL.width / 2, top: at(id).y - size / 2, width: CELL.width }}
              >
                <Link
                  href={isCentre ? addressOf.article(spaceId, slug) : addressOf.graph(spaceId, slug)}
                  title={withoutBackticks(title)}
                  className="group flex flex-col items-center px-1.5 text-center text-xs leading-tight"
                >
                  <span
                    style={{ width: size, height: size }}
                    className={`rounded-full border-2 group-hover:border-accent ${type === "person" ? "border-ink bg-paper" : isCentre ? "border-accent bg-accent" : "border-ink bg-ink"}`}
                  />
                  <bdi
                    className={`mt-0.5 line-clamp-2 max-w-full rounded-sm bg-paper/90 px-0.5 group-hover:text-accent ${isCentre ? "font-semibold" : ""}`}
                  >
                    {withoutBackticks(title)}
                  </bdi>
                </Link>
              </li>
            );
          })}
        </ul>
      </div>
    </div>
  );
}
