"use strict";
// Posts only ever reach the page through textContent, so their markup stays text.

const CARD = { width: 320, height: 160 };
const SCALES = { keywords: 0.5, summaries: 1, text: 1.8 };
const MIN_OPENING_SCALE = 0.33;
const OPEN_UP_TO = 100;
const OPEN_IF_CROWDED = 20;

const $ = (selector) => document.querySelector(selector);
const trees = JSON.parse($("#trees").textContent);
const viewport = d3.select("#viewport");
const state = { tree: null, whole: null, shown: null, current: null, folded: new Set() };

// Zooming

const levelAt = (scale) => (scale < 0.7 ? "keywords" : scale < 1.4 ? "summaries" : "text");

function scrollsText(event) {
  const text = event.target.closest(".text");
  return text && text.scrollHeight > text.clientHeight && event.type !== "mousedown";
}

const zoom = d3
  .zoom()
  .scaleExtent([0.02, 4])
  .clickDistance(5)
  .filter((event) => !event.button && !scrollsText(event))
  .on("zoom", ({ transform: { x, y, k } }) => {
    $("#world").style.transform = `translate(${x}px, ${y}px) scale(${k})`;
    $("#cards").dataset.level = levelAt(k);
    press("level", levelAt(k));
    hideRationale();
  });

function press(group, value) {
  for (const button of document.querySelectorAll(`button[data-${group}]`)) {
    button.setAttribute("aria-pressed", button.dataset[group] === value);
  }
}

function centreOn({ x, y }, scale) {
  viewport.call(zoom.scaleTo, scale).call(zoom.translateTo, x, y);
}

function extent(root) {
  const [left, right] = d3.extent(root, (node) => node.x);
  const [top, bottom] = d3.extent(root, (node) => node.y);
  const { clientWidth, clientHeight } = viewport.node();
  const [width, height] = [right - left + CARD.width + 80, bottom - top + CARD.height + 80];
  const scale = Math.min(1, clientWidth / width, clientHeight / height);
  return { x: (left + right) / 2, y: (top + bottom) / 2, width, height, scale };
}

// The whole tree if it fits at `minScale`; otherwise as much as does, from the root on.
function fit(minScale = 0) {
  const { x, y, width, height, scale } = extent(state.shown);
  const k = Math.max(scale, minScale);
  const { clientWidth, clientHeight } = viewport.node();
  const nearRoot = (middle, whole, seen) => {
    const slack = Math.max(0, whole - seen / k) / 2;
    return Math.min(Math.max(0, middle - slack), middle + slack);
  };
  centreOn({ x: nearRoot(x, width, clientWidth), y: nearRoot(y, height, clientHeight) }, k);
}

// Drawing

function matches(node) {
  return !$("#author").value || node.data.author?.name === $("#author").value;
}

function layOut(downwards) {
  state.whole.eachAfter((node) => {
    node.wanted = matches(node) || (node.children ?? []).some((child) => child.wanted);
  });
  const replies = (node) => (state.folded.has(node) ? [] : node.children?.filter((c) => c.wanted));
  const size = downwards ? [CARD.width + 30, CARD.height + 80] : [CARD.height + 36, CARD.width + 90];
  const tree = d3.tree().nodeSize(size).separation(() => 1);
  const root = tree(d3.hierarchy(state.whole, replies));
  return root.each((node) => {
    if (!downwards) [node.x, node.y] = [node.y, node.x];
    node.source = node.data;
    node.post = node.source.data;
    node.key = `${state.tree} ${node.post.id}`;
  });
}

function edge({ parent, x, y }) {
  const [dx, dy] = state.downwards ? [0, CARD.height / 2] : [CARD.width / 2, 0];
  const curve = state.downwards ? d3.linkVertical() : d3.linkHorizontal();
  return curve({ source: [parent.x + dx, parent.y + dy], target: [x - dx, y - dy] });
}

function newCard({ post }) {
  const card = $("#card").content.firstElementChild.cloneNode(true);
  const fill = (selector, text) => {
    Object.assign(card.querySelector(selector), { textContent: text ?? "", hidden: !text });
  };
  const lines = (...parts) => parts.filter(Boolean).join("\n");
  const decision = post.decision && `Decision: ${post.decision}`;
  fill(".act", post.act?.[0]);
  fill(".badge", post.badge?.[0]);
  fill(".author", post.author?.name);
  fill(".votes", [post.up && `▲${post.up}`, post.down && `▼${post.down}`].filter(Boolean).join(" "));
  fill(".keywords", post.title ?? post.keywords?.join(" · ") ?? post.summary);
  fill(".summaries", lines(post.title ?? post.summary, decision, post.tally));
  fill(".text", lines(post.text ?? post.title ?? post.summary, decision));
  card.classList.add(post.status ?? "standing");
  card.classList.toggle("heading", Boolean(post.title));
  card.classList.toggle("human", Boolean(post.author?.human));
  card.style.setProperty("--author", post.author?.colour ?? "");
  card.style.setProperty("--act", post.act?.[1] ?? "");
  card.style.setProperty("--status", post.badge?.[1] ?? "");
  if (post.link?.startsWith("http")) card.querySelector(".body").href = post.link;
  return card;
}

function placeCard(node) {
  const { source } = node;
  const folded = state.folded.has(source);
  node.card = this;
  Object.assign(this.style, { left: `${node.x}px`, top: `${node.y}px` });
  this.classList.toggle("aside", !matches(source));
  this.tabIndex = source === state.current ? 0 : -1;
  this.ariaLevel = node.depth + 1;
  this.ariaExpanded = source.children ? !folded : null;
  Object.assign(this.querySelector(".fold"), {
    hidden: !source.children,
    textContent: folded ? `+${source.value - 1}` : "−",
    ariaLabel: folded ? "Show the replies" : "Fold the replies",
  });
}

function draw() {
  state.shown = layOut(state.downwards);
  const nodes = [];
  state.shown.eachBefore((node) => nodes.push(node));
  if (!currentNode()) state.current = state.whole;
  const key = (node) => node.key;
  $("#cards").classList.toggle("downwards", state.downwards);
  d3.select("#edges")
    .selectAll("path")
    .data(nodes.slice(1), key)
    .join("path")
    .attr("d", edge)
    .attr("stroke", (node) => node.post.act?.[1] ?? "#8b919d")
    .on("pointerenter", (event, node) => showRationale(node))
    .on("pointerleave", hideRationale);
  d3.select("#cards")
    .selectAll(".card")
    .data(nodes, key)
    .join((entering) => entering.append(newCard).call(listen))
    .each(placeCard);
}

// A long thread reads better downwards, and a broad one across.
function redraw() {
  state.downwards = extent(layOut(true)).scale > extent(layOut(false)).scale;
  draw();
  fit(MIN_OPENING_SCALE);
}

function show(tree) {
  const whole = d3.stratify().parentId((post) => post.parent)(trees[tree]).sum(() => 1);
  const crowded = whole.value > OPEN_UP_TO ? whole.descendants().slice(OPEN_IF_CROWDED) : [];
  const folded = new Set(crowded.filter((node) => node.children));
  Object.assign(state, { tree, whole, folded, current: whole });
  const names = d3.sort(new Set(trees[tree].flatMap((post) => post.author?.name ?? [])));
  $("#author").replaceChildren(new Option("Everyone", ""), ...names.map((n) => new Option(n, n)));
  press("tree", tree);
  redraw();
}

// Acting on a post

const currentNode = () => state.shown.find((node) => node.source === state.current);

function showRationale({ post, card }) {
  if (!post.act) return;
  const tip = $("#rationale");
  const chip = card.querySelector(".act").getBoundingClientRect();
  const heading = [post.act[0], post.author?.name].filter(Boolean).join(" · ");
  tip.textContent = `${heading}\n${post.rationale ?? "No reason is recorded."}`;
  tip.hidden = false;
  const within = (start, size, room) => `${Math.max(8, Math.min(start, room - size - 8))}px`;
  tip.style.left = within(chip.left, tip.offsetWidth, innerWidth);
  tip.style.top = within(chip.top - tip.offsetHeight - 8, tip.offsetHeight, innerHeight);
}

function hideRationale() {
  $("#rationale").hidden = true;
}

function toggle({ source, x, y }) {
  if (!source.children) return;
  if (!state.folded.delete(source)) state.folded.add(source);
  state.current = source;
  draw();
  viewport.call(zoom.translateBy, x - currentNode().x, y - currentNode().y);
}

function moveTo(node) {
  if (!node) return;
  currentNode().card.tabIndex = -1;
  state.current = node.source;
  node.card.tabIndex = 0;
  node.card.focus({ preventScroll: true });
}

function neighbour(node, step) {
  const row = state.shown.descendants().filter((other) => other.depth === node.depth);
  return row[row.indexOf(node) + step];
}

function onCardKey(event, node) {
  const arrows = state.downwards ? ["Up", "Down", "Left", "Right"] : ["Left", "Right", "Up", "Down"];
  const [back, on, before, after] = arrows.map((name) => `Arrow${name}`);
  const action = {
    [back]: () => moveTo(node.parent),
    [on]: () => (node.children ? moveTo(node.children[0]) : toggle(node)),
    [before]: () => moveTo(neighbour(node, -1)),
    [after]: () => moveTo(neighbour(node, 1)),
    Enter: () => node.card.querySelector(".body").click(),
    " ": () => toggle(node),
    r: () => showRationale(node),
  }[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

function listen(cards) {
  const onPart = (selector, type, action) =>
    cards.each(function () {
      this.querySelector(selector).addEventListener(type, () => action(d3.select(this).datum()));
    });
  onPart(".act", "pointerenter", showRationale);
  onPart(".act", "click", showRationale);
  onPart(".act", "mouseleave", hideRationale);
  onPart(".fold", "click", toggle);
  onPart(".body", "click", (node) => {
    moveTo(node);
    if (!node.card.querySelector("[href]")) centreOn(node, SCALES.text);
  });
  cards.on("keydown", onCardKey).on("focus", function (event, node) {
    if (this.matches(":focus-visible")) viewport.call(zoom.translateTo, node.x, node.y);
  });
}

// The controls

viewport.call(zoom).on("dblclick.zoom", null);
viewport.on("click", (event) => event.target.closest(".act") || hideRationale());
d3.selectAll("button[data-tree]").on("click", (event) => show(event.target.dataset.tree));
d3.selectAll("button[data-level]").on("click", ({ target }) => {
  const scale = SCALES[target.dataset.level];
  if (state.current === state.whole) fit(scale);
  else centreOn(currentNode(), scale);
  viewport.call(zoom.scaleTo, scale);
});
$("#fit").onclick = () => fit();
$("#author").onchange = () => {
  state.folded.clear();
  redraw();
};
$("#theme").onclick = () => {
  const { style } = document.documentElement;
  const dark = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = (style.colorScheme || dark) === "dark" ? "light" : "dark";
};
addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  const factor = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 }[key];
  if (ctrlKey || metaKey) return;
  if (factor) viewport.call(zoom.scaleBy, factor);
  if (key === "0") fit();
  if (key === "Escape") hideRationale();
});
show("discussion");
