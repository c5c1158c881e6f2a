// Steps two traces forward and back together. All text goes in as text, never as markup.
"use strict";
(() => {
  const root = document.getElementById("stepper");
  const runs = JSON.parse(document.getElementById("traces").textContent);
  const sides = [...root.querySelectorAll(".side")];
  const lastStep = () => Math.max(...sides.map(side => runOf(side).states.length - 1));
  let step = 0;

  // A strategy that one build lacks is shown in the other.
  function runOf(side) {
    const strategy = side.querySelector(".strategy-list"), build = side.querySelector(".build-list");
    const own = runs.filter(run => run.strategy === strategy.value);
    const run = own.find(each => each.build === build.value) || own[0];
    build.value = run.build;
    return run;
  }

  function fill(list, texts, currentIndex) {
    list.replaceChildren(...texts.map((text, index) => {
      const item = document.createElement("li");
      item.textContent = text;
      item.classList.toggle("current", index === currentIndex);
      return item;
    }));
  }

  function show(side) {
    const run = runOf(side);
    const state = run.states[Math.min(step, run.states.length - 1)];
    side.querySelector(".said").textContent = state.said;
    side.querySelector(".bytes").textContent = state.stack_bytes ? `: ${state.stack_bytes} B` : "";
    side.querySelector(".measured").textContent = run.measured;
    fill(side.querySelector(".stack"), state.stack, state.runs_on_heap ? -1 : state.stack.length - 1);
    fill(side.querySelector(".heap"), state.heap, state.runs_on_heap ? state.heap.length - 1 : -1);
    fill(side.querySelector(".source"), state.source.lines, state.source.current);
  }

  function goTo(wanted) {
    step = Math.max(0, Math.min(wanted, lastStep()));
    root.querySelector("output").textContent = `Step ${step + 1} of ${lastStep() + 1}`;
    sides.forEach(show);
  }

  document.getElementById("back").addEventListener("click", () => goTo(step - 1));
  document.getElementById("forward").addEventListener("click", () => goTo(step + 1));
  root.addEventListener("change", () => goTo(0));
  document.addEventListener("keydown", event => {
    const change = {ArrowLeft: -1, ArrowRight: 1}[event.key];
    if (!change || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();  // or a list that has the focus would change too
    goTo(step + change);
  });
  // On the way back to the page, a browser may restore the lists after this script has run.
  window.addEventListener("pageshow", () => setTimeout(() => goTo(step)));
  root.hidden = false;
  goTo(0);
})();
