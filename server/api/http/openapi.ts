import { z } from "zod";
import { VERSION } from "../../lib/version.ts";
import { isPublicRoute } from "../access/public-routes.ts";
import { type Route, roleOf } from "./route.ts";

const JSON_TYPE = "application/json";

export function describeApi(routes: Route[], root: string): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of documented(routes))
    paths[route.path] = { ...paths[route.path], [route.method]: describeRoute(route) };
  return {
    openapi: "3.1.0",
    info: { title: "geoglean", version: VERSION },
    servers: [{ url: root }],
    paths,
    components: {
      securitySchemes: {
        token: {
          type: "http",
          scheme: "bearer",
          description: "A read token, or the one in server.json in the data folder",
        },
      },
    },
  };
}

/** The routes that programs may rely on. */
export function documented(routes: Route[]): Route[] {
  return routes.filter(({ forScreen }) => !forScreen);
}

function describeRoute(route: Route): object {
  const { path, summary, params, body, takes = JSON_TYPE, gives = JSON_TYPE } = route;
  const { properties = {}, required = [] } = params ? schemaOf(params) : {};
  return {
    summary,
    parameters: Object.entries(properties).map(([name, schema]) => ({
      name,
      in: path.includes(`{${name}}`) ? "path" : "query",
      required: required.includes(name),
      schema,
    })),
    requestBody: body && { required: true, content: { [takes]: { schema: schemaOf(body) } } },
    security: roleOf(route) === "anyone" ? [] : [{ token: [roleOf(route)] }, ...(isPublicRoute(route) ? [{}] : [])],
    responses: {
      200: { description: "Success", content: { [gives]: {} } },
      default: { description: 'A failure, as {"error": "the cause and the fix"}', content: { [JSON_TYPE]: {} } },
    },
  };
}

function schemaOf(type: z.ZodType): z.core.JSONSchema.BaseSchema {
  return z.toJSONSchema(type, { io: "input", unrepresentable: "any" });
}
