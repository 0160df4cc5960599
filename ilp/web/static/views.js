// The views that only show something. Each returns its content.

import { element, heading, table } from "./elements.js";
import { call } from "./service.js";

const card = (title, ...content) => element("section.card", {}, element("h2", {}, title), content);
const code = (text) => element("code", {}, text);

export async function schema() {
  const summary = await call("GET", "api/schema");
  const section = (title) => {
    const rows = summary[title.toLowerCase()].map((entry) =>
      [code(entry.symbol), entry.holds, entry.source, entry.words.join(", ")]);
    const kinds = ["key", "wide", "wide", "wide"];
    return rows.length > 0 && card(title, table(["Symbol", "Holds", "From", "Words"], rows, kinds));
  };
  return [
    heading("Schema", "What was understood of the database, and the words for each part of it."),
    summary.notes.map((note) => element("p.notice", {}, note)),
    ["Types", "Properties", "Relations", "Attributes"].map(section),
  ];
}

export async function api() {
  const { info, paths, components } = await call("GET", "openapi.json");
  const bodyOf = (message) => Object.values(message.content)[0].schema;
  const operation = (path, [method, { description, parameters = [], requestBody, responses }]) =>
    card(code(`${method.toUpperCase()} ${path}`),
      element("p", {}, description),
      parameters.map((each) =>
        element("p.note", {}, `Takes in the ${each.in} `, code(each.name))),
      requestBody && element("p.note", {}, "Takes ", code(typeOf(bodyOf(requestBody)))),
      element("p.note", {}, "Gives ", code(typeOf(bodyOf(Object.values(responses)[0])))));
  const message = ([name, { description, properties, required = [] }]) =>
    card(code(name), element("p", {}, description),
      table(["Field", "Type", "Meaning"], Object.entries(properties).map(([field, type]) =>
        [code(required.includes(field) ? field : `${field}?`), typeOf(type), type.description]),
      ["key", "wide", "wide"]));
  return [
    heading("API", `${info.summary} For tools, there is `,
      element("a", { href: "openapi.json" }, "openapi.json"), "."),
    Object.entries(paths).map(([path, methods]) =>
      Object.entries(methods).map((each) => operation(path, each))),
    element("h1", {}, "Messages"),
    Object.entries(components.schemas).map(message),
  ];
}

function typeOf({ $ref, anyOf, items, type, enum: choices }) {
  if (choices) return choices.join(" or ");
  if ($ref) return $ref.split("/").pop();
  if (anyOf) return anyOf.map(typeOf).join(" or ");
  return items ? `list of ${typeOf(items)}` : type;
}
