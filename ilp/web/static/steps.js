// How a question was read: its tree, and a CHILL parser's steps or another's alignment.

import { address } from "./address.js";
import { element, fill, picture, refill, table } from "./elements.js";

/** The steps open at the given `step`, or at the first in which the given `rule` fired. */
export function derivationCard({ question, picture: drawing, form, details }, start) {
  return element("section.card", {},
    element("h2", {}, "How it was read"),
    picture(drawing),
    element("code.form", {}, form),
    details.moves.length ? stepper(question, details, start) : alignment(details));
}

function alignment({ alignment: pieces, reasons }) {
  return element("details", {},
    element("summary", {}, "The alignment that was chosen"),
    table(["Words", "Symbol"], pieces.map(([words, symbol]) =>
      [words, symbol ? element("code", {}, symbol) : "(skipped)"])),
    reasons.length > 0 && element("pre.form", {}, reasons.join("\n")));
}

function stepper(question, { words, moves }, { rule, step }) {
  const wanted = step ? step - 1 : moves.findIndex(({ rules }) => rules.includes(rule));
  const body = element("div.steps");

  function show(index) {
    const { action, read, stack, rules } = moves[index];
    const to = (label, target) => element("button", {
      "aria-disabled": !moves[target],
      onclick: () => moves[target] && show(target),
    }, label);
    const link = (text) => element("a",
      { href: address("rules", { search: text, q: question, step: index + 1 }) },
      element("pre.form", {}, text));
    refill(body,
      element("div.pager", {},
        to("Previous step", index - 1),
        element("span.note", {}, `Step ${index + 1} of ${moves.length}`),
        to("Next step", index + 1)),
      element("h3", {}, "Words"),
      element("p", {}, words.map((word, n) => element(n < read ? "span.read" : "span.unread", {}, `${word} `))),
      element("h3", {}, "Action"),
      element("code.action", {}, action),
      element("h3", {}, "Stack, top first"),
      stack.length
        ? element("ol.stack", {}, stack.map((item) => element("li", {}, element("code.form", {}, item))))
        : "Empty",
      element("h3", {}, "Rules that fired"),
      rules.length ? rules.map(link) : "None");
  }

  show(moves[wanted] ? wanted : 0);
  return fill(element("details", rule || step ? { open: "" } : {}),
    element("summary", {}, "Step through the parse"),
    rule && wanted < 0 && element("p.note", {}, "That rule is not among the main ones of any step."),
    body);
}
