// Steps two call traces forward and back together. All text goes in as text, never as markup.
"use strict";
(() => {
  const root = document.getElementById("stepper");
  const runs = JSON.parse(document.getElementById("traces").textContent);
  const sides = [...root.querySelectorAll(".side")];
  let step = 0;

  function runsOfStrategy(side) {
    const strategy = side.querySelector(".strategy-list").value;
    return runs.filter(run => run.strategy === strategy);
  }

  // Strategies differ in which builds they have. If the new strategy lacks the chosen build, the
  // choice keeps its place in the list, so that gcc-O2 becomes clang-O2.
  function listBuilds(side) {
    const list = side.querySelector(".build-list");
    const builds = runsOfStrategy(side).map(run => run.build);
    let position = builds.indexOf(list.value);
    if (position < 0) position = Math.min(list.selectedIndex, builds.length - 1);
    list.replaceChildren(...builds.map(build => new Option(build, build)));
    list.selectedIndex = position;
  }

  function runOf(side) {
    return runsOfStrategy(side)[side.querySelector(".build-list").selectedIndex];
  }

  function fill(list, texts, currentIndex, endingIndex) {
    list.replaceChildren(...texts.map((text, index) => {
      const item = document.createElement("li");
      item.textContent = text;
      item.classList.toggle("current", index === currentIndex);
      item.classList.toggle("ending", index === endingIndex);
      return item;
    }));
  }

  function show(side) {
    const run = runOf(side);
    const state = run.states[Math.min(step, run.states.length - 1)];
    const runningOnStack = state.runs_on_heap ? null : state.stack.length - 1;
    const runningOnHeap = state.runs_on_heap ? state.heap.length - 1 : null;
    side.querySelector(".said").textContent = state.said;
    side.querySelector(".bytes").textContent = state.stack_bytes ? `: ${state.stack_bytes} B` : "";
    side.querySelector(".whose").textContent = `${run.strategy} at ${run.build}`;
    side.querySelector(".measured").textContent = run.measured;
    fill(side.querySelector(".stack"), state.stack, runningOnStack);
    fill(side.querySelector(".heap"), state.heap, runningOnHeap, state.ending_on_heap);
    fill(side.querySelector(".source"), state.source.lines, state.source.current);
  }

  function goTo(wanted) {
    const lastStep = Math.max(...sides.map(side => runOf(side).states.length - 1));
    step = Math.max(0, Math.min(wanted, lastStep));
    root.querySelector("output").textContent = `Step ${step + 1} of ${lastStep + 1}`;
    sides.forEach(show);
  }

  // The step stays as it is, so that a change on one side does not move the other.
  function showChoices() {
    sides.forEach(listBuilds);
    goTo(step);
  }

  function isOnScreen() {
    const box = root.querySelector(".sides").getBoundingClientRect();
    return box.bottom > 0 && box.top < window.innerHeight;
  }

  document.getElementById("restart").addEventListener("click", () => goTo(0));
  document.getElementById("back").addEventListener("click", () => goTo(step - 1));
  document.getElementById("forward").addEventListener("click", () => goTo(step + 1));
  root.addEventListener("change", showChoices);
  document.addEventListener("keydown", event => {
    const change = {ArrowLeft: -1, ArrowRight: 1}[event.key];
    const hasModifier = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!change || hasModifier || !isOnScreen()) return;
    event.preventDefault();  // Otherwise a list that has the focus would change too.
    goTo(step + change);
  });
  // On the way back to the page, a browser may restore the lists after this script has run.
  window.addEventListener("pageshow", () => setTimeout(showChoices));
  root.hidden = false;
  showChoices();
})();
