// The forms in which an answer is typed, and a word is explained.

import { button, element, fill, form, textBox } from "./elements.js";
import { call } from "./service.js";

const LIKELY = 6; // Meanings of a word that get a button. The rest are in a list.

/** Where several readings give the typed answer, nothing is recorded until one is chosen. */
export function tellingForm(question, judge) {
  const choices = element("div.choices");

  async function tell(answer) {
    const readings = await call("POST", "api/readings", { question, answer });
    if (readings.length < 2) return judge({ answer });
    const choice = ({ english, form: chosen }) =>
      button(english, () => judge({ answer, form: chosen }));
    return fill(choices,
      element("p.note", {}, "Several readings give that answer. Which did you mean?"),
      element("div.chips", {}, readings.map(choice)));
  }

  return [form([textBox("The right answer", "Or type the answer")], "Teach", tell), choices];
}

export function wordCard(word, question, teach) {
  const define = (means) => teach("api/words", { word, means });
  const offered = element("div", {}, element("p.note", {}, "Looking for what it could be…"));
  call("POST", "api/offers", { word, question }).then((offers) => {
    const label = ({ kind, english }) => `${english} (${kind})`;
    const rest = element("select", { "aria-label": `Other meanings of ${word}` },
      offers.slice(LIKELY).map((each) => element("option", { value: each.form }, label(each))));
    fill(offered,
      element("div.chips", {},
        offers.slice(0, LIKELY).map((each) => button(label(each), () => define(each.form)))),
      offers.length > LIKELY && form([rest], "It means this", define));
  });
  return element("section.card.word", {},
    element("h2", {}, `What does “${word}” mean?`),
    offered,
    form([textBox(`Other words for ${word}`, "Or say it in other words")], "It means that", define));
}
