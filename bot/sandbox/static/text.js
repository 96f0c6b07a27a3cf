// Slack's three kinds of text: plain_text, mrkdwn and rich_text.

import { fillDate } from "./dates.js";
import { h, isWebUrl } from "./dom.js";
import { state } from "./server.js";

const LITERAL = /`([^`\n]+)`|<([^<>|\n]+)(?:\|([^<>\n]*))?>/g;
const TOKEN = /<([^<>|\n]+)(?:\|([^<>\n]*))?>/g;
// A mark counts only at the edge of a word. As in Slack, a Chinese character beside it is part of a word too.
const EMPHASIS = /(?<![\p{L}\p{N}])([*_~])(?=\S)(.+?)(?<=\S)\1(?![\p{L}\p{N}])/u;
const QUOTE = /^(?:>|&gt;) ?/;
const TAGS = { "*": "strong", _: "em", "~": "s" };
const RICH_TAGS = { code: "code", bold: "strong", italic: "em", strike: "s" };

export function textObject(object, viewer) {
  if (object.type === "mrkdwn") return mrkdwn(object.text, viewer);
  return h("span", { class: "text" }, object.emoji ? withEmoji(object.text) : object.text);
}

export function mrkdwn(source, viewer) {
  const parts = source.replaceAll("\0", "").split(/\n?```\n?([^]+?)\n?```\n?/);
  const nodes = parts.map((part, index) => (index % 2 ? h("pre", {}, literal(part)) : paragraphs(part, viewer)));
  return h("div", { class: "text" }, nodes);
}

function paragraphs(source, viewer) {
  const runs = [];
  for (const line of source ? source.split("\n") : []) {
    const quoted = QUOTE.test(line);
    if (runs.at(-1)?.quoted !== quoted) runs.push({ quoted, lines: [] });
    runs.at(-1).lines.push(line.replace(QUOTE, ""));
  }
  return runs.map(({ quoted, lines }) => h(quoted ? "blockquote" : "div", {}, inline(lines.join("\n"), viewer)));
}

function inline(source, viewer) {
  // Marks inside code and links are not formatting, so both are set aside, and a number holds their place.
  const setAside = [];
  const masked = source.replace(LITERAL, (_, code, target, label) => {
    const node = code ? h("code", {}, literal(code)) : token(decode(target), label && decode(label), viewer);
    return `\0${setAside.push(node) - 1}\0`;
  });
  const restore = (text) => text.split("\0").map((part, index) => (index % 2 ? setAside[part] : decode(part)));
  return emphasise(withEmoji(masked), restore);
}

function emphasise(source, restore) {
  const nodes = [];
  let rest = source;
  for (let match; (match = EMPHASIS.exec(rest)); rest = rest.slice(match.index + match[0].length)) {
    nodes.push(restore(rest.slice(0, match.index)), h(TAGS[match[1]], {}, emphasise(match[2], restore)));
  }
  return [nodes, restore(rest)];
}

function token(target, label, viewer) {
  const [sigil, name] = [target[0], target.slice(1)];
  if (sigil === "@" || sigil === "#") return mention(sigil + (lookUp(state.names, name) ?? label ?? name));
  if (target.startsWith("!date^")) {
    const [, seconds, template = "", url = ""] = target.split("^");
    return link(url, fillDate(template, new Date(seconds * 1000), viewer) || label);
  }
  if (sigil === "!") return mention(label || `@${name}`, "crowd");
  return link(target, label || target);
}

function mention(text, kind = "") {
  return h("span", { class: `mention ${kind}` }, text);
}

function link(url, label) {
  return isWebUrl(url) ? h("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, label) : label;
}

function literal(source) {
  return decode(source.replace(TOKEN, (_, target, label) => label || target));
}

function decode(text) {
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

function withEmoji(text) {
  return text.replace(/:([a-z0-9_+-]+):/g, (whole, name) => lookUp(state.emoji, name) ?? whole);
}

function lookUp(table, key) {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

export function richText(part) {
  if (part.type === "rich_text_list") {
    return h(
      part.style === "ordered" ? "ol" : "ul",
      {},
      part.elements.map((item) => h("li", {}, item.elements.map(richRun))),
    );
  }
  const tag = { rich_text_preformatted: "pre", rich_text_quote: "blockquote" }[part.type] ?? "div";
  return h(tag, {}, part.elements.map(richRun));
}

function richRun(run) {
  const content = {
    text: () => run.text,
    link: () => link(run.url, run.text || run.url),
    emoji: () => withEmoji(`:${run.name}:`),
    user: () => mention(`@${lookUp(state.names, run.user_id) ?? run.user_id}`),
    broadcast: () => mention(`@${run.range}`, "crowd"),
  }[run.type]();
  return Object.entries(RICH_TAGS).reduce(
    (node, [style, tag]) => (run.style?.[style] ? h(tag, {}, node) : node),
    content,
  );
}
