import { z } from "zod";
import { capitalise } from "@/lib/base/format";
import { version } from "@/package.json";
import type { Route } from "./about";
import { Failure } from "./replies";

type Json = Record<string, unknown>;
const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"] as const;
export type RouteFile = Partial<Record<(typeof METHODS)[number], Route>>;

/** The OpenAPI document of route files, keyed by their addresses as Next spells them. */
export function describeApi(files: Record<string, RouteFile>, origin: string): Json {
  const schemas: Json = {};
  const toSchema = (schema: z.ZodType): Json => {
    // Wrapped, so that a named schema at the top becomes a reference like any other.
    const whole = JSON.stringify(z.toJSONSchema(z.object({ schema }), { io: "input" }));
    const { properties, $defs } = JSON.parse(whole.replaceAll('"#/$defs/', '"#/components/schemas/'));
    Object.assign(schemas, $defs);
    return properties.schema;
  };
  const paths = Object.entries(files)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([address, file]) => {
      const path = address.replace(/\[(\w+)\]/g, "{$1}");
      const operations = METHODS.flatMap((method) => {
        const about = file[method]?.about;
        return about ? [[method.toLowerCase(), describeOperation(method.toLowerCase(), path, about, toSchema)]] : [];
      });
      return [path, Object.fromEntries(operations)];
    });
  return {
    openapi: "3.1.0",
    info: { title: "Ibid", version, description: "A wiki in which every sentence cites the words it came from." },
    servers: [{ url: origin }],
    paths: Object.fromEntries(paths),
    components: { schemas, securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
}

function describeOperation(
  method: string,
  path: string,
  { summary, needs, query, body, form, status = 200, reply, media }: Route["about"],
  toSchema: (schema: z.ZodType) => Json,
): Json {
  const words = path.replace(/^\/api(\/v1)?(\/spaces\/\{spaceId\}(?=\/))?/, "").replaceAll("{", "by-");
  const names = words.match(/\w+/g) ?? [];
  const { properties = {}, required = [] } = (query ? toSchema(query) : {}) as {
    properties?: Json;
    required?: string[];
  };
  const as = (type: string, schema?: z.ZodType): Json => (schema ? { [type]: { schema: toSchema(schema) } } : {});
  const JSON_TYPE = "application/json";
  const content = { ...as(JSON_TYPE, reply ?? (media ? undefined : z.looseObject({}))), ...(media && { [media]: {} }) };
  return {
    operationId: method + names.map(capitalise).join(""),
    summary,
    tags: names.slice(0, 1),
    security: needs ? [{ token: [] }] : [],
    "x-needs": needs,
    parameters: [
      ...Array.from(path.matchAll(/\{(\w+)\}/g), ([, name]) => ({
        ...{ name, in: "path", required: true },
        schema: { type: "string" },
      })),
      ...Object.entries(properties).map(([name, schema]) => ({
        ...{ name, in: "query", required: required.includes(name) },
        schema,
      })),
    ],
    requestBody: body && { required: true, content: { ...as(JSON_TYPE, body), ...as("multipart/form-data", form) } },
    responses: {
      [status]: { description: "Success", content: status === 204 ? undefined : content },
      default: { description: "Failure", content: as(JSON_TYPE, Failure) },
    },
  };
}
