import { tidy } from "../../markdown/flatten";
import { type TextRun, tickBox } from "../../markdown/rich";
import { append, classesOf, type HtmlElement, isElement, listMatches, matcherOf, takeOut, textIn } from "./element";

const isBox = matcherOf("input[type=checkbox i], input[type=radio i]");
const NOT_AN_ANSWER = /^(?:hidden|password|submit|button|reset|image|file|search)$/i;

/** Whether a tick box is ticked. Undefined for anything else. */
function readTick(element: HtmlElement): boolean | undefined {
  const { name, attributes } = element;
  if (isBox(element)) return "checked" in attributes;
  if (name === "en-todo") return attributes.checked === "true";
  if (name === "img" && attributes["aria-roledescription"] === "checkbox") return attributes.alt === "checked";
  const drawn = classesOf(element).find((one) => /^checkbox-(?:on|off)$/.test(one));
  return drawn ? drawn === "checkbox-on" : undefined;
}

/** What a form's control shows. Undefined for any other element. */
export function readControl(element: HtmlElement): TextRun | undefined {
  const { name, attributes } = element;
  // Evernote has this box in the items of every list, and the state on the item.
  if (classesOf(element).includes("list-bullet-todo")) return { text: "" };
  const isTicked = readTick(element);
  if (isTicked !== undefined) {
    // The boxes of a note-taking program are tasks wherever they stand, and no form's answers.
    const isField = name === "input" && !/todo|task/.test(attributes.class ?? "");
    return { ...tickBox(isTicked), isField };
  }
  if (name === "input") return { text: NOT_AN_ANSWER.test(attributes.type ?? "") ? "" : (attributes.value ?? "") };
  if (name === "textarea") return { text: textIn(element).trim() };
  return name === "select" ? { text: readChoice(element) } : undefined;
}

/** The box that an element stands for by its role. Its content is the label. */
export function readRoleBox({ attributes }: HtmlElement): TextRun | undefined {
  const state = attributes["aria-checked"];
  return state && /checkbox|radio|switch/.test(attributes.role ?? "") ? tickBox(state === "true") : undefined;
}

function readChoice(select: HtmlElement): string {
  const options = listMatches(select, ({ name }) => name === "option");
  const selected = options.filter(({ attributes }) => "selected" in attributes);
  const isList = "multiple" in select.attributes || Number(select.attributes.size) > 1;
  return (isList ? selected : [selected.at(-1) ?? options[0]])
    .filter((option) => option && option.attributes.value !== "" && !("disabled" in option.attributes))
    .map((option) => tidy(option?.attributes.label ?? textIn(option)))
    .join(", ");
}

/** The state of a list item that is a task by its own attributes, or by its list's. */
export function readTask(item: HtmlElement): boolean | undefined {
  const { attributes, parent, look } = item;
  const state =
    attributes["aria-checked"] ??
    attributes["data-task-state"] ??
    look.style.get("--en-checked") ??
    attributes["data-checked"] ??
    (/checked$/.test(attributes["data-list"] ?? "") ? attributes["data-list"] : parent?.attributes["data-checked"]);
  if (state) return /^(?:true|done|checked)$/i.test(state);
  const isListed =
    "data-inline-task-id" in attributes || /\b(?:inline-task-list|en-todolist)\b/.test(parent?.attributes.class ?? "");
  return isListed ? classesOf(item).includes("checked") : undefined;
}

/** A box is read before its label, so one that follows its label's words is moved. */
export function putBoxesFirst(root: HtmlElement): void {
  const labels = listMatches(root, ({ name }) => name === "label");
  const moved = new Map<HtmlElement, HtmlElement>();
  for (const label of labels) {
    const [box, another] = listMatches(label, isBox);
    if (box && !another) moved.set(box, label);
  }
  for (const parent of new Set(labels.map((label) => label.parent))) {
    const siblings = parent?.children.filter(isElement) ?? [];
    for (const [at, box] of siblings.entries()) {
      const label = siblings[at - 1];
      if (isBox(box) && label?.name === "label" && box.attributes.id && label.attributes.for === box.attributes.id) {
        moved.set(box, label);
      }
    }
  }
  if (moved.size > 0) takeOut(root, (element) => moved.has(element));
  for (const [box, label] of moved) for (const child of [box, ...label.children.splice(0)]) append(label, child);
}
